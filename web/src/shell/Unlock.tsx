import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { post } from "../api/client";
import { refresh } from "../api/queries";
import { Button, Field, Problem } from "../ui";

export function Unlock() {
  const [token, setToken] = useState("");
  const unlock = useMutation({
    mutationFn: () => post("/session", { token: token.trim() }),
    onSuccess: () => refresh(),
  });
  return (
    <main className="unlock">
      <form
        className="card stack"
        onSubmit={(event) => {
          event.preventDefault();
          unlock.mutate();
        }}
      >
        <img src="icon.svg" alt="" width={36} height={36} />
        <h1>Unlock the studio</h1>
        <Field label="Token" hint="Open the link that turnout serve printed, or paste the token from it.">
          <input type="password" required autoFocus value={token} onChange={(event) => setToken(event.target.value)} />
        </Field>
        <Problem error={unlock.error} />
        <Button type="submit" variant="primary" busy={unlock.isPending}>
          Unlock
        </Button>
      </form>
    </main>
  );
}
