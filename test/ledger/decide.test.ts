import assert from "node:assert/strict";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { historyProblem, stateProblem } from "../../src/features/verify/rules.js";
import { decide } from "../../src/ledger/model/decide.js";
import { COMMANDS, contextAt, created, forEveryStep, LEASE_MS, lease, SEEDED, VERDICTS, worlds } from "./lives.js";

const isOpen = (state) => ["queued", "in_flight", "retry_wait", "uncertain", "accepted"].includes(state);
const run = (task, commands, world) =>
  commands.reduce((task, command) => decide(task, command, contextAt(1000, world))?.task ?? task, task);

const reportsOn = (...attemptIds) =>
  fc.record({
    kind: fc.constant("report"),
    attemptId: fc.constantFrom(...attemptIds),
    verdict: fc.constantFrom(...VERDICTS),
    source: fc.constantFrom("send", "poll", "callback"),
  });
/** Some reports, and the same ones in another order with some repeated. */
const twoOrders = (report) =>
  fc.array(report, { minLength: 1, maxLength: 6 }).chain((reports) =>
    fc.subarray(reports).chain((repeats) => {
      const all = [...reports, ...repeats];
      return fc.tuple(fc.constant(reports), fc.shuffledSubarray(all, { minLength: all.length }));
    }),
  );
const outcome = ({ state, attempts }) => ({ state, attempts: attempts.map(({ status, reason }) => [status, reason]) });

it("gives one outcome for any order and repetition of reports", () => {
  fc.assert(
    fc.property(worlds, twoOrders(reportsOn("a")), (world, [one, other]) => {
      const leased = run(created(world).task, [lease("a")], world);
      const [first, second] = [run(leased, one, world), run(leased, other, world)];
      expect(outcome(second)).toEqual(outcome(first));
      if (!isOpen(first.state)) expect(second.reason).toBe(first.reason);
    }),
    SEEDED,
  );
});

it("does so across two attempts too, once the horizon has closed what was left open", () => {
  fc.assert(
    fc.property(worlds, twoOrders(reportsOn("a", "b")), (world, [one, other]) => {
      const crash = (attemptId) => ({ kind: "crash", attemptId, reason: "lease_expired" });
      const resend = { kind: "resolve", as: "resend", actor: "Sam" };
      const twice = run(created(world).task, [lease("a"), crash("a"), resend, lease("b"), crash("b")], world);
      const [first, second] = [one, other].map((reports) => run(twice, [...reports, { kind: "horizon" }], world));
      expect(outcome(second)).toEqual(outcome(first));
      if (first.attempts.some(({ status }) => status === "delivered")) expect(first.state).toBe("delivered");
    }),
    SEEDED,
  );
});

// What follows judges by what the provider and the operator said, and never by the ledger's record of its attempts.
const told = (send, ...statuses) => send.verdicts.some(({ status }) => statuses.includes(status));
const blamed = (send, ...classes) => send.verdicts.some((verdict) => classes.includes(verdict.class));
const neverFailed = (send) => !told(send, "failed");
const sinceReplay = ({ sends }) => sends.filter(({ beforeReplay }) => !beforeReplay);
const wasDelivered = (send, { channel }) =>
  told(send, "delivered", "complained") && !(channel === "email" && blamed(send, "recipient"));

const always = () => true;
const granted =
  (...kinds) =>
  ({ command, decision }) =>
    decision !== undefined && kinds.includes(command.kind);

function wasLookedForInVain({ at, checks }, { policy }) {
  const empty = checks.filter(({ result }) => result === "absent");
  return empty.length >= 2 && empty.some(({ askedAt }) => askedAt >= at + LEASE_MS + policy.settleTime);
}

it("is tried with every kind of command, each of which takes effect", () => {
  const kinds = new Set();
  forEveryStep(
    ({ decision }) => decision,
    ({ command }) => kinds.add(command.kind),
  );
  expect([...kinds].sort()).toEqual(Object.keys(COMMANDS).sort());
});

describe("nothing is sent twice silently", () => {
  it("marks a send that follows one which the provider never refused or failed, and never removes the mark", () => {
    forEveryStep(always, (step) => {
      const { before, task, seenBefore } = step;
      if (granted("lease")(step) && seenBefore.sends.some(neverFailed)) assert(task.possibleDuplicate);
      if (before.possibleDuplicate) assert(task.possibleDuplicate);
    });
  });

  it("marks a task as soon as two of its sends are known to have been delivered", () => {
    forEveryStep(
      ({ seen, world }) => seen.sends.filter((send) => wasDelivered(send, world)).length > 1,
      ({ task }) => assert(task.possibleDuplicate),
    );
  });

  it("does not mark a retry of what the provider only ever refused", () => {
    const onlyFailed = ({ verdicts }) => verdicts.length > 0 && verdicts.every(({ status }) => status === "failed");
    forEveryStep(
      (step) => granted("lease")(step) && !step.before.possibleDuplicate && step.seenBefore.sends.some(onlyFailed),
      ({ task, seenBefore }) => assert(!seenBefore.sends.every(onlyFailed) || !task.possibleDuplicate),
    );
  });

  it("sends again what may have gone out only by the policy or by an approver", () => {
    forEveryStep(
      (step) => granted("lease")(step) && sinceReplay(step.seenBefore).some(neverFailed),
      ({ seenBefore, world: { onUncertain, canLookUp }, context }) => {
        const doubtful = sinceReplay(seenBefore).filter(neverFailed);
        assert(!doubtful.some((send) => told(send, "accepted", "handed_off", "delivered", "complained")));
        const byPolicy = doubtful.filter(({ resendApproved }) => !resendApproved);
        if (onUncertain === "hold") assert.equal(byPolicy.length, 0);
        else if (canLookUp) assert(byPolicy.every((send) => wasLookedForInVain(send, context)));
        else assert(byPolicy.length <= (onUncertain === "resend" ? 1 : 0));
      },
    );
  });
});

describe("a state says what is known", () => {
  it("is delivered when, and only when, the provider said so and no hard bounce of that email followed", () => {
    forEveryStep(always, ({ task, seen, world }) => {
      assert.equal(
        task.state === "delivered",
        sinceReplay(seen).some((send) => wasDelivered(send, world)),
      );
    });
  });

  it("is cancelled or skipped only if every send failed, or was looked for in vain", () => {
    forEveryStep(
      ({ task, seen }) => /^(cancelled|skipped_)/.test(task.state) && seen.sends.length > 0,
      ({ seen, context }) => {
        for (const send of sinceReplay(seen).filter(neverFailed)) {
          assert(!told(send, "accepted", "handed_off") && wasLookedForInVain(send, context));
        }
      },
    );
  });

  it("runs out of attempts only at the limit, and never through faults of the provider, account or sender", () => {
    const notItsFault = (send) => !neverFailed(send) && !blamed(send, "transient_message", "unknown");
    forEveryStep(
      ({ before, task }) => isOpen(before.state) && task.reason === "attempts_exhausted",
      ({ seen, world }) => {
        assert(sinceReplay(seen).filter((send) => !notItsFault(send)).length >= world.maxAttempts);
        assert(!notItsFault(seen.sends.at(-1)));
      },
    );
  });

  it("blames an address only for a complaint or a failure that is the recipient's", () => {
    forEveryStep(
      ({ decision }) => decision?.effect,
      ({ command: { verdict } }) =>
        assert(verdict.status === "complained" || ["recipient", "soft_bounce"].includes(verdict.class)),
    );
  });
});

describe("what is stopped stays stopped", () => {
  it("reopens a closed task only for a named operator, and decides it again only if it was never sent", () => {
    forEveryStep(
      ({ before, task }) => !isOpen(before.state) && isOpen(task.state),
      ({ command, decision, seen }) => {
        assert.equal(decision.entry.actor, "Sam");
        assert(command.kind === "replay" || (command.kind === "redecide" && seen.sends.length === 0));
      },
    );
  });

  it("sends nothing after a withdrawal until a replay, and nothing ever after an erasure", () => {
    forEveryStep(granted("lease"), ({ seen }) => assert(!seen.withdrawn && !seen.erased));
  });

  it("keeps no provider's words about an erased recipient", () => {
    forEveryStep(
      ({ seen, decision }) => seen.erased && decision?.entry,
      ({ decision }) => assert.equal(decision.entry.detail, undefined),
    );
  });

  it("changes the address only of a task that was never sent", () => {
    forEveryStep(granted("readdress"), ({ seen }) => assert.equal(seen.sends.length, 0));
  });

  it("gives an unsent fallback no time to send while its email is open again", () => {
    const waits = ({ state }) => state === "queued" || state === "retry_wait";
    forEveryStep(
      ({ command, before }) =>
        waits(before) && (command.kind === "await_email" || before.reason === "awaiting_fallback"),
      ({ command, task }) => {
        const calledOn = command.kind === "release" && command.reason === "fallback_needed";
        if (waits(task)) assert.equal(task.nextAt !== null, calledOn);
      },
    );
  });
});

describe("nothing is lost", () => {
  it("has a horizon for every open task but a waiting fallback, and closes the task there", () => {
    forEveryStep(
      ({ task }) => isOpen(task.state) && task.reason !== "awaiting_fallback",
      ({ task, seen, context }) => {
        assert.notEqual(task.waitingSince, null);
        const leasesExpire = seen.sends.map(({ id }) => ({ kind: "crash", attemptId: id, reason: "lease_expired" }));
        const ended = [...leasesExpire, { kind: "horizon" }].reduce(
          (at, next) => decide(at, next, context)?.task ?? at,
          task,
        );
        assert(!isOpen(ended.state));
      },
    );
  });

  it("writes history for every change of state, under the next version", () => {
    forEveryStep(
      ({ decision }) => decision,
      ({ before, task, decision }) => {
        assert(task.state === before.state || decision.entry);
        assert.equal(task.version, before.version + 1);
        assert.equal(task.closedAt === null, isOpen(task.state));
      },
    );
  });

  it("leaves books in which verify finds no fault", () => {
    forEveryStep(
      ({ decision }) => decision,
      ({ task, history }) => {
        const lines = history.map(({ task, entry }) => [task.version, task.state, entry.reason, entry.attempt ?? null]);
        assert.equal(stateProblem(task) ?? historyProblem(task, lines), undefined);
      },
    );
  });
});
