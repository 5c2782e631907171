import { z } from "zod";
import { MEGABYTE, type Routes } from "../../http/common/app.js";
import { eachAlone, parseOrRefuse } from "../../http/common/bulk.js";
import { idParams, MAX_BULK_ITEMS } from "../../http/common/schemas.js";
import { invalid } from "../../refused.js";
import { getRecipient, mergeRecipients, putRecipient, setPreferences } from "./recipients.js";
import {
  bulkRecipients,
  changedRecipient,
  itemResults,
  preferences,
  recipient,
  recipientDetail,
  recipientInput,
  recipientMerge,
} from "./schema.js";

const tags = ["recipients"];

export const recipientRoutes: Routes = (app) => {
  app.put(
    "/v1/recipients/:id",
    {
      config: { access: ["ingest", "support"], perTenant: true },
      schema: {
        summary: "Store a recipient, replacing all but their preferences",
        tags,
        params: idParams,
        body: recipientInput.partial({ id: true }),
        response: { 200: recipient },
      },
    },
    ({ services, params, body: { id = params.id, ...fields }, caller }) => {
      if (id !== params.id) throw invalid("id", "must be the same as in the URL");
      return putRecipient(services.db, id, fields, caller);
    },
  );

  app.patch(
    "/v1/recipients/:id/preferences",
    {
      config: { access: ["ingest", "support"], perTenant: true },
      schema: {
        summary: "Change preferences, also for an id not seen before",
        tags,
        params: idParams,
        body: preferences,
        response: { 200: changedRecipient },
      },
    },
    ({ services, params, body, caller }) => setPreferences(services, params.id, body, caller),
  );

  app.get(
    "/v1/recipients/:id",
    {
      config: { access: ["read"], perTenant: true },
      schema: { summary: "A stored recipient", tags, params: idParams, response: { 200: recipientDetail } },
    },
    ({ services, params }) => getRecipient(services.db, params.id),
  );

  app.post(
    "/v1/recipients/bulk",
    {
      bodyLimit: 16 * MEGABYTE,
      config: {
        access: ["ingest"],
        perTenant: true,
        checksOwnBody: true,
        documentedBody: z.object({ recipients: z.array(recipientMerge).max(MAX_BULK_ITEMS) }),
      },
      schema: {
        summary: "Store up to 1,000 recipients",
        description: "A field that is left out stays as it is, and null clears it. An opt-out is never lifted.",
        tags,
        body: bulkRecipients,
        response: { 200: itemResults },
      },
    },
    ({ services, body, caller }) =>
      eachAlone(
        body.recipients,
        (item) => parseOrRefuse(recipientMerge, item, "recipient"),
        (merges) => mergeRecipients(services.db, merges, caller),
      ),
  );
};
