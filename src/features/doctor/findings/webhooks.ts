import { amount, command, when } from "../../../words.js";
import type { Cause, Facts } from "./facts.js";

const MAX_COUNTED = 500;
/** One failed request is normal, so an endpoint is reported only once a failing message is this old. */
const FAILING_AFTER_MS = 60_000;

interface Endpoint {
  name: string;
  isDisabled: boolean;
  givenUp: number;
  failing: number;
  since: number | null;
  lastError: string | null;
}

const COLUMNS = "id, next_at, created_at, last_error, last_error_at";

// In a long backlog, the messages that have been tried are at one end or the other.
const READ_ENDPOINTS = `
  select name, exists (select from counterfoil.webhook_holds where endpoint = name and until is null) as "isDisabled",
    troubled.*
  from unnest($1::text[]) name, lateral (
    select count(*) filter (where next_at is null) as "givenUp", count(next_at) as failing,
      counterfoil.to_ms(min(created_at)) as since, (array_agg(last_error order by last_error_at desc))[1] as "lastError"
    from (
      (select ${COLUMNS} from counterfoil.webhook_messages where endpoint = name and next_at is null limit ${MAX_COUNTED})
      union
      (select ${COLUMNS} from counterfoil.webhook_messages where endpoint = name and next_at is not null
        order by next_at desc limit ${MAX_COUNTED})
      union
      (select ${COLUMNS} from counterfoil.webhook_messages where endpoint = name and next_at is not null
        order by next_at limit ${MAX_COUNTED})) messages
    where last_error is not null) troubled`;

export async function webhooksFailing({ tx, now, config }: Facts): Promise<Cause[]> {
  const names = Object.keys(config.webhooks);
  const endpoints = names.length > 0 ? await tx.query<Endpoint>(READ_ENDPOINTS, [names]) : [];
  return endpoints.flatMap(({ name, isDisabled, givenUp, failing, since, lastError }): Cause[] => {
    if (!isDisabled && givenUp === 0 && now - (since ?? now) < FAILING_AFTER_MS) return [];
    return [
      {
        code: "webhook_failing",
        subject: name,
        severity: "warning",
        cause: `The webhook endpoint ${name} ${isDisabled ? "is disabled, because it answered 410" : `is not taking its messages: ${lastError}`}`,
        evidence: [
          `At least ${amount(givenUp + failing, "message")} failed, and ${givenUp.toLocaleString("en")} of them will not be tried again`,
          ...(since ? [`The oldest is from ${when(now, since)}`] : []),
        ],
        advice: `Receipts are not held up. Put the receiver right, or correct the url and secret under webhooks.${name}. This then sends all that it has missed.`,
        command: command("webhooks retry", name),
      },
    ];
  });
}
