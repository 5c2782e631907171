import { type Actor, personNamedBy } from "../../audit.js";
import type { Caller } from "../../features/keys/keys.js";
import type { Approval } from "./schemas.js";

/**
 * The key that was authenticated, beside the person and the reason that the request named. Whoever signed in by OIDC
 * approves for themselves, unless they name another.
 */
export function actorOf({ caller, body }: { caller: Caller; body: Approval }): Actor {
  return { keyName: caller.keyName, approvedBy: body.approvedBy ?? personNamedBy(caller.keyName), reason: body.reason };
}
