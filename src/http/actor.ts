import type { Approval } from "../api/common.js";
import type { Actor } from "../controls/audit.js";
import type { Caller } from "../operations/keys.js";

/** The key that was authenticated, beside the person and the reason that the request named. */
export function actorOf({ caller, body }: { caller: Caller; body: Approval }): Actor {
  return { keyName: caller.keyName, approvedBy: body.approvedBy, reason: body.reason };
}
