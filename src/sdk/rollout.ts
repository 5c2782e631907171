import type { Decision, Match, MatchRequest, ShadowedQuery } from "../features/compare/schema.js";
import type { Rollout, RolloutRemoval, RolloutRuleInput } from "../features/rollout/schema.js";
import type { Approval } from "../http/common/schemas.js";
import { Resource } from "./transport.js";

/** Who sends, while an old sender still runs. A change holds for events recorded after it. */
export class RolloutControl extends Resource {
  get(): Promise<Rollout> {
    return this.http.json("GET", "/v1/rollout");
  }

  /** Adds a rule, or changes the one with the same channel, type and revision. */
  set(rule: RolloutRuleInput): Promise<Rollout> {
    return this.http.json("PUT", "/v1/rollout/rules", { body: rule });
  }

  remove(scope: RolloutRemoval): Promise<Rollout> {
    return this.http.json("DELETE", "/v1/rollout/rules", { query: scope });
  }

  /** Replaces every rule with one of 0%: the old sender sends everything. */
  shadow(request: Approval = {}): Promise<Rollout> {
    return this.http.json("POST", "/v1/rollout/shadow", { body: request, idempotent: true });
  }

  /** Removes every rule: Counterfoil sends everything. */
  finish(request: Approval = {}): Promise<Rollout> {
    return this.http.json("POST", "/v1/rollout/finish", { body: request, idempotent: true });
  }

  /** What Counterfoil decided for each message of the old sender, in order. */
  match(request: MatchRequest): Promise<{ items: Match[] }> {
    return this.http.json("POST", "/v1/rollout/match", { body: request, idempotent: true });
  }

  /** Every message that was left to the old sender. */
  shadowed(query: ShadowedQuery): AsyncGenerator<Decision> {
    return this.http.all("/v1/rollout/shadowed", query);
  }
}
