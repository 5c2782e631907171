import { SIGN_IN_CAUSES } from "../../../pipeline/record/causes/sign-in.js";
import type { CauseOf } from "../../../pipeline/record/drops.js";
import { oidcCallbackUrl } from "../../sessions/oidc/routes.js";
import { dropEvidence } from "./drop-evidence.js";
import type { Cause, Facts } from "./facts.js";

interface Mistake extends Pick<Cause, "severity" | "advice"> {
  cause: CauseOf<"sign_in">;
  command?: string;
}

const LIST_REFUSED = "counterfoil audit --action console.sign_in_refused";

/** What a stranger's browser or one person without access can cause is only a notice. */
const MISTAKES: Mistake[] = [
  {
    cause: "issuer_unreachable",
    severity: "warning",
    advice:
      "See that http.oidc.issuer is right, and that this server can fetch /.well-known/openid-configuration under it.",
  },
  {
    cause: "wrong_issuer",
    severity: "warning",
    advice: "Set http.oidc.issuer to exactly the URL that the issuer gives.",
  },
  {
    cause: "client_refused",
    severity: "warning",
    advice: "Check http.oidc.clientId and clientSecret, and that the client may use the authorization code flow.",
  },
  {
    cause: "request_refused",
    severity: "notice",
    advice: "For invalid_scope, set http.oidc.requestScopes to those that the client may ask for.",
  },
  {
    cause: "bad_answer",
    severity: "notice",
    advice: "Check this server's clock, and the client's settings at the issuer.",
  },
  {
    cause: "no_groups",
    severity: "notice",
    advice: "Have the issuer send groups, and set http.oidc.groupsClaim to that claim. This lists who was refused.",
    command: LIST_REFUSED,
  },
  {
    cause: "no_access",
    severity: "notice",
    advice:
      "If they should have access, add their group to http.oidc.scopes. This lists who was refused, with their groups.",
    command: LIST_REFUSED,
  },
];

/** A failure is reported until someone has got past the step at which it happened. */
export function signInFailing({ now, config, recentDrops }: Facts): Cause[] {
  const { oidc } = config.http;
  if (!oidc) return [];
  const unresolved = recentDrops.filter(
    ({ source, lastAt, acceptedAt }) => source === "sign_in" && (acceptedAt === null || acceptedAt < lastAt),
  );
  return MISTAKES.flatMap(({ cause, severity, advice, command = "counterfoil doctor" }): Cause[] => {
    const [latest, ...earlier] = unresolved.filter((drop) => drop.cause === cause);
    if (!latest) return [];
    const setup = `The issuer is ${oidc.issuer}, the client ${oidc.clientId}, and the redirect URI ${oidcCallbackUrl(config)}`;
    return [
      {
        code: "sign_in_failing",
        key: cause,
        severity,
        cause: `Sign-in by OIDC failed: ${SIGN_IN_CAUSES[cause].meaning}`,
        evidence: [...dropEvidence(now, [latest, ...earlier]), setup],
        advice: `Keys still work. ${advice}`,
        command,
      },
    ];
  });
}
