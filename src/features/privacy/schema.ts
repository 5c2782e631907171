import { z } from "zod";
import { approval, note, time } from "../../http/common/schemas.js";
import { auditRecord } from "../audit/schema.js";
import { consentChange, profile, recipient } from "../recipients/schema.js";
import { suppression } from "../suppressions/schema.js";
import { taskDetail } from "../tasks/schema.js";

const sharesAddressWith = z
  .array(z.string())
  .describe("Up to 100 other recipient ids with one of these addresses. They may be the same person");

export const eraseRequest = approval.extend({
  reason: note.optional().describe("Why, for the audit log. The person's name and addresses are removed from it"),
  dryRun: z.boolean().optional().describe("Says what would be erased, and changes nothing"),
});
export type EraseRequest = z.input<typeof eraseRequest>;

export const erasure = z.object({
  recipientId: z.string().describe("A new, random id if the old one was itself an address or a name"),
  dryRun: z.boolean(),
  erasedAt: time.nullable().describe("Null in a dry run"),
  events: z.int().describe("Events that named the recipient"),
  tasks: z.int(),
  cancelled: z.int().describe("Tasks that were waiting, and will not be sent"),
  unexpanded: z.int().describe("Events that had no tasks for the recipient yet. Those tasks will be cancelled"),
  alreadyLeft: z.int().describe("Tasks that may be with a provider. They settle, and are never sent again"),
  suppressions: z.int().describe("Suppressions that go on holding, by the address's hash"),
  sharedEvents: z
    .array(z.string())
    .describe("Events with other recipients whose content may name this one. They lose their content too"),
  waitingEvents: z
    .array(z.string())
    .describe("The shared events that still have content. It goes once their other recipients have been served"),
  sharesAddressWith,
});
export type Erasure = z.infer<typeof erasure>;

const anyFields = z.record(z.string(), z.unknown());

const exportedEvent = z.object({
  id: z.string(),
  type: z.string(),
  occurredAt: time,
  recordedAt: time,
  shared: z.boolean().describe("It has other recipients, so its data and attachments are left out"),
  recipient: profile.nullable().describe("As given with the event. Null once erased or purged"),
  data: anyFields.nullable(),
  attachments: z.array(z.object({ filename: z.string(), contentType: z.string(), content: z.base64() })),
});

export const recipientExport = z.object({
  recipientId: z.string(),
  exportedAt: time,
  stored: recipient.nullable().describe("Null for a recipient who was only ever named in events"),
  consentChanges: z.array(consentChange).describe("Newest first"),
  events: z.array(exportedEvent),
  tasks: z.array(taskDetail).describe("Each with its message and history"),
  replacedMessages: z
    .array(z.object({ taskId: z.int(), address: z.string().nullable(), message: taskDetail.shape.message }))
    .describe("What a task held before a replay changed it"),
  keptOrders: z
    .array(z.object({ source: z.string(), orderId: z.string(), buyer: anyFields, data: anyFields }))
    .describe("What a source keeps of their orders, to address a refund or a shipment"),
  suppressions: z.array(suppression),
  audit: z.array(auditRecord).describe("What operators have done about this recipient"),
  sharesAddressWith,
});
export type RecipientExport = z.infer<typeof recipientExport>;
