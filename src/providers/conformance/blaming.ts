import assert from "node:assert/strict";
import { classOf } from "../blame.js";
import type { Failure } from "../outcomes.js";
import type { FailureClass, Verdict } from "../verdict.js";
import { needs } from "./rig.js";
import type { Check } from "./sending.js";

const OTHER_SENDERS = { email: "News <news@acme.example>", sms: "+15005550007" };

/** Goes by the class that dispatch acts on, which an adapter can give in more than one way. */
function assertBlames(verdict: Verdict, ...classes: FailureClass[]): asserts verdict is Failure {
  assert.ok(
    verdict.status === "failed" && classes.includes(classOf(verdict, true)),
    `expected a failure of class ${classes.join(" or ")}, and got ${JSON.stringify(verdict)}`,
  );
}

export const BLAME_CHECKS: Check[] = [
  {
    name: "blames only the sender that is refused, however many recipients meet it",
    async run(rig) {
      needs(rig.standIn.refuseSender);
      const from = OTHER_SENDERS[rig.message().channel];
      rig.standIn.refuseSender(from);
      for (let n = 0; n < 4; n++) assertBlames(await rig.send({ ...rig.message(), from }), "sender", "unknown");
      await rig.sendTaken(rig.message());
      assert.equal(rig.standIn.received.length, 1);
    },
  },
  {
    name: "admits that it does not know a refusal, and gives the same code for each recipient",
    async run(rig) {
      needs(rig.standIn.failNext);
      const codes = new Set<string>();
      for (let n = 0; n < 3; n++) {
        rig.standIn.failNext("unknown_refusal");
        const verdict = await rig.send();
        assertBlames(verdict, "unknown");
        assert.ok(verdict.code, "an unknown refusal needs the provider's code");
        codes.add(verdict.code);
      }
      assert.equal(codes.size, 1, "refusals that are alike must have the same code");
      await rig.sendTaken(rig.message());
    },
  },
];
