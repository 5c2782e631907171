import { describe, expect, it } from "vitest";
import { SIMULATOR_TYPES } from "../../src/simulator/index.js";
import { connect, email, sms } from "../providers/support.js";

describe.each(SIMULATOR_TYPES)("the %s simulator", (type) => {
  it("refuses one sender, a blocked account, or with an unknown code, and its adapter tells them apart", async () => {
    const { simulator, adapter } = await connect(type);
    const [message, refused] = simulator.channel === "sms" ? [sms, "+15005550007"] : [email, "news@acme.example"];
    const send = async (fields) => (await adapter.sendOne(message(fields))).class ?? "taken";

    simulator.refuseSender(refused);
    // Vonage has one code for a sender that is refused everywhere, and for one that is refused in one country.
    expect([await send({ from: refused }), await send()]).toEqual([type === "vonage" ? "unknown" : "sender", "taken"]);
    simulator.failNext("unknown_refusal");
    expect(await send()).toBe("unknown");
    simulator.failNext("account_blocked");
    expect(await send()).toBe("account");
    expect(simulator.received).toHaveLength(1);

    simulator.clearFaults();
    expect(await send({ from: refused })).toBe("taken");
  });
});
