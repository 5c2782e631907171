import { type Actor, actorName, audit } from "../../audit.js";
import { ALL_TENANTS, type Database, type Queryable } from "../../db/database.js";
import { parseDuration } from "../../duration.js";
import { type Dated, iso } from "../../http/common/schemas.js";
import { invalid } from "../../refused.js";
import { MAX_SILENCE_MS, type Silence, type SilenceRequest, type Unsilenced } from "./schema.js";

const READ = `
  select nullif(code, '*') as code, until, actor, reason from counterfoil.alert_silences
  where until > counterfoil.now() order by code nulls first`;

const SILENCE = `
  insert into counterfoil.alert_silences values (coalesce($1, '*'), counterfoil.from_ms($2), $3, $4)
  on conflict (code) do update set until = excluded.until, actor = excluded.actor, reason = excluded.reason`;

const END = `
  delete from counterfoil.alert_silences where until > counterfoil.now() and coalesce(code = $1, true) returning 1`;

export async function readSilences(db: Queryable): Promise<Silence[]> {
  return (await db.query<Dated<Silence, "until">>(READ)).map((silence) => ({ ...silence, until: iso(silence.until) }));
}

export function isSilenced(silences: Silence[], code: string, now: number): boolean {
  return silences.some((silence) => (silence.code ?? code) === code && Date.parse(silence.until) > now);
}

/** A second silence of the same code takes the place of the first. */
export async function silenceAlerts(db: Database, { duration, code }: SilenceRequest, actor: Actor): Promise<Silence> {
  const ms = parseDuration(duration);
  if (!ms || ms > MAX_SILENCE_MS) throw invalid("duration", "must be a duration such as 30m or 2h, up to 7d");
  return db.transaction(async (tx) => {
    const silence = {
      code: code ?? null,
      until: iso(tx.now + ms),
      actor: actorName(actor),
      reason: actor.reason ?? null,
    };
    await tx.query(SILENCE, [code, tx.now + ms, silence.actor, silence.reason]);
    await audit(tx, actor, { action: "alerts.silence", tenant: ALL_TENANTS, details: { code, until: silence.until } });
    return silence;
  });
}

export function endSilences(db: Database, code: string | undefined, actor: Actor): Promise<Unsilenced> {
  return db.transaction(async (tx) => {
    const { length: ended } = await tx.query(END, [code]);
    if (ended > 0)
      await audit(tx, actor, { action: "alerts.unsilence", tenant: ALL_TENANTS, details: { code, ended } });
    return { ended };
  });
}
