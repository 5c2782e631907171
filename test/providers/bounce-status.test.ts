import { expect, it } from "vitest";
import { classifyBounce } from "../../src/providers/bounce-status.js";
import { gist } from "./support.js";

it.each([
  ["5.1.1", "550 5.1.1 No such user", "recipient hard_bounce"],
  ["5.1.10", undefined, "recipient hard_bounce"],
  ["5.2.1", "550 5.2.1 The account is disabled", "recipient hard_bounce"],
  ["550", "550 5.1.1 <spam@example.com>: unknown", "recipient hard_bounce"],
  ["5.0.0", "smtp; 5.1.0 - Unknown address error 550-'5.1.1 Unknown'", "recipient hard_bounce"],
  ["5.2.1", "550 5.2.1 The user is receiving mail at a rate that prevents delivery", "soft_bounce soft_bounce"],
  ["5.2.2", undefined, "soft_bounce soft_bounce"],
  ["4.2.2", undefined, "soft_bounce soft_bounce"],
  ["552", "552 Mailbox is full", "soft_bounce soft_bounce"],
  ["5.7.26", undefined, "message blocked"],
  ["5.0.0", "550 5.7.1 Refused.", "message blocked"],
  ["5.1.8", undefined, "message blocked"],
  ["5.1.1", "550 5.1.1 Sender address rejected: User unknown", "message blocked"],
  [undefined, "554 Listed at Spamhaus", "message blocked"],
  ["5.3.4", undefined, "message message_too_large"],
  ["4.1.1", undefined, "message undelivered"],
  ["5.2.251", undefined, "message undelivered"],
  ["5.4.14", "Hop count exceeded", "message undelivered"],
  ["421", undefined, "message undelivered"],
  ["5.0.0", "550 Requested action not taken", undefined],
  ["5.4.1", "550 5.4.1 Recipient address rejected: Access denied", undefined],
  ["550", "host 10.5.1.1 and host 5.7.1.20 said no", undefined],
  [null, null, undefined],
])("reads the status %s with the reply %j as %s", (status, diagnostic, expected) => {
  expect(gist(classifyBounce({ status, diagnostic }))).toBe(expected);
});
