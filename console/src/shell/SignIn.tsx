import { useMutation } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { installation, setSession } from "../lib/api";
import { Field } from "../ui/fields";
import { onSubmit } from "../ui/form";
import { Problem } from "../ui/states";
import logo from "./logo.svg";

export function SignIn(): ReactElement {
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
        <Field label="API key" name="key" type="password" autoComplete="current-password" required autoFocus />
        <Problem error={signIn.error} />
        <button type="submit" className="primary" disabled={signIn.isPending}>
          Sign in
        </button>
      </form>
      <p className="muted">
        The server prints an admin key at its first start. <code>counterfoil keys create</code> makes more.
      </p>
    </main>
  );
}
