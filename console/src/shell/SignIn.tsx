import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { useLocation, useSearchParams } from "react-router";
import type { CauseOf } from "../../../src/pipeline/record/drops.js";
import { installation, setSession } from "../lib/api";
import { Field } from "../ui/fields";
import { onSubmit } from "../ui/form";
import { Notice, Problem } from "../ui/states";
import logo from "./logo.svg";

const WRONG_SETUP = "Single sign-on is not set up correctly. An admin can run counterfoil doctor to see why.";

/** The URL carries only a code, so that a link cannot put words of its own on this page. */
const FAILURES = new Map<CauseOf<"sign_in">, string>([
  ["no_access", "You signed in, but none of your groups has access to Counterfoil. Ask an admin to give one access."],
  [
    "no_groups",
    "You signed in, but your account came with no groups, so it has no access to Counterfoil. Ask an admin.",
  ],
  ["denied", "The sign-in was cancelled, or your account may not use Counterfoil."],
  ["expired", "That sign-in has expired, or was begun in another browser. Try again."],
  ["too_many_tries", "Too many sign-ins have failed. Try again in five minutes."],
  ["issuer_unreachable", "The sign-in service cannot be reached. Try again later, or use an API key."],
]);

function SingleSignOn({ url, issuer }: { url: string; issuer: string }): ReactElement {
  const { pathname, search } = useLocation();
  const failure = useSearchParams()[0].get("signInFailure") as CauseOf<"sign_in"> | null;
  // The issuer remembers who signed in, and would send the same account straight back.
  const again = failure === "no_access" || failure === "no_groups";
  const query = new URLSearchParams({ returnTo: failure ? "/" : pathname + search, again: String(again) });
  return (
    <>
      {failure && (
        <div role="alert">
          <Notice tone="bad">{FAILURES.get(failure) ?? WRONG_SETUP}</Notice>
        </div>
      )}
      <a className="button primary" href={`${url}?${query}`}>
        {again ? "Try another account" : `Continue with ${issuer}`}
      </a>
      <p className="muted">Or use a key:</p>
    </>
  );
}

export function SignIn(): ReactElement {
  const oidc = useQuery({ queryKey: ["session", "methods"], queryFn: () => installation.session.methods() }).data?.oidc;
  // No cache time: the key must not stay in memory as the mutation's variable.
  const signIn = useMutation({
    mutationFn: (key: string) => installation.session.signIn(key),
    onSuccess: setSession,
    gcTime: 0,
  });
  return (
    <main className="sign-in">
      <title>Sign in · Counterfoil</title>
      <form className="card padded stack" onSubmit={onSubmit((form) => signIn.mutate(form.text("key") ?? ""))}>
        <img src={logo} alt="" width={44} height={44} />
        <div>
          <h1>Sign in to Counterfoil</h1>
          <p className="muted">What happened to each recipient, and what happens next.</p>
        </div>
        {oidc && <SingleSignOn {...oidc} />}
        <Field label="API key" name="key" type="password" autoComplete="current-password" required autoFocus />
        <Problem error={signIn.error} />
        <button type="submit" className={oidc ? undefined : "primary"} disabled={signIn.isPending}>
          Sign in
        </button>
      </form>
      <p className="muted">
        The server prints an admin key at its first start. <code>counterfoil keys create</code> makes more.
      </p>
    </main>
  );
}
