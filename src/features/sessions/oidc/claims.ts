// What the issuer's claims say about a person, and what that lets them do.

import type { OidcConfig } from "../../../config/oidc.js";
import { storableText } from "../../../db/text.js";
import { SCOPES, type Scope } from "../../keys/schema.js";

const MAX_NAME_LENGTH = 200;

export type Claims = { sub: string } & Record<string, unknown>;

export interface Person {
  /** The issuer's id for them, which never changes. */
  subject: string;
  name: string;
  /** Undefined when the issuer sent no such claim. */
  groups: string[] | undefined;
}

/** Auth0 names a claim with a URL, which has dots of its own. Keycloak nests one, as in `realm_access.roles`. */
function claimAt(claims: Claims, path: string): unknown {
  if (Object.hasOwn(claims, path)) return claims[path];
  return path
    .split(".")
    .reduce<unknown>((inner, name) => (inner as Record<string, unknown> | undefined)?.[name], claims);
}

export function personOf(claims: Claims, groupsClaim: string): Person {
  // Anyone can type a colleague's address, so one that the issuer calls unverified is not used as the name.
  const email = String(claims.email_verified) === "false" ? undefined : claims.email;
  const name = [email, claims.preferred_username].find((each) => typeof each === "string" && each !== "") ?? claims.sub;
  const groups = claimAt(claims, groupsClaim) ?? undefined;
  return {
    subject: storableText(claims.sub, 255),
    name: storableText(name as string, MAX_NAME_LENGTH),
    groups: groups === undefined ? undefined : [groups].flat().filter((group) => typeof group === "string"),
  };
}

/** The highest scope that any of the groups has. */
export function scopeOf(groups: string[], scopes: OidcConfig["scopes"]): Scope | undefined {
  return SCOPES.findLast((scope) => groups.some((group) => scopes[group] === scope));
}
