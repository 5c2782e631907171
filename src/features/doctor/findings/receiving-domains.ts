import { iso } from "../../../http/common/schemas.js";
import { countFailingAddresses } from "../../../ledger/store/outcomes.js";
import { amount, percent, shellWord, when } from "../../../words.js";
import { countByKey, latestPeriod, leadingKeys } from "../../deliverability/counts.js";
import { isFailing, standsOut } from "../../deliverability/failing-domain.js";
import { addUp, undelivered, without } from "../../deliverability/figures.js";
import { type Cause, type Facts, listCommand } from "./facts.js";
import { accountsForRise } from "./failures.js";

/** The present hour and the two before it. */
const HOURS = 3;
const MAX_DOMAINS_TRIED = 10;
/** One full mailbox that gets many emails says nothing of its domain. */
const MIN_ADDRESSES = 5;

export async function domainsFailing(facts: Facts): Promise<Cause[]> {
  const { tx, now } = facts;
  const period = latestPeriod(now, "hour", HOURS);
  const since = period.starts[0] as number;
  const suspects = await leadingKeys(tx, "domain", period, "troubled", MAX_DOMAINS_TRIED);
  const failing = suspects.length > 0 ? (await countByKey(tx, "domain", period, suspects)).filter(isFailing) : [];
  if (failing.length === 0) return [];
  const rest = without(addUp(await countByKey(tx, "channel", period, ["email"])), addUp(failing));
  const causes: Cause[] = [];
  for (const domain of failing.filter((each) => standsOut(each, rest))) {
    const { key, sent, hardBounces, softBounces, blocked } = domain;
    if ((await countFailingAddresses(tx, key, since)) < MIN_ADDRESSES) continue;
    causes.push({
      code: "domain_failing",
      severity: "warning",
      channel: "email",
      subject: key,
      cause: `Email to ${key} is failing far more than email to other domains`,
      evidence: [
        `Of its ${amount(sent, "email")} with an outcome since ${when(now, since)}, ${percent(undelivered(domain) / sent)} did not arrive`,
        `${amount(hardBounces, "hard bounce")}, ${amount(softBounces, "soft bounce")} and ${blocked.toLocaleString("en")} blocked`,
        `Of ${amount(rest.sent, "email")} to the domains that are not failing, ${percent(undelivered(rest) / rest.sent)} did not arrive`,
      ],
      advice:
        "This lists the failures, whose history has the domain's own words. If it blocks you, check SPF, DKIM and DMARC, and pause bulk sending; once it is lifted, counterfoil replay sends each again. If the addresses do not exist, look for a misspelt domain or a stale list.",
      command: listCommand(facts, `tasks --outcome failed --domain=${shellWord(key)} --since ${iso(since)}`),
      accountsFor: accountsForRise(facts, (task) => task.domain === key),
    });
  }
  return causes;
}
