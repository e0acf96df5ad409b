import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { del, path, post, put } from "../api/client";
import { refresh, useProviders, useStatus } from "../api/queries";
import type { Provider } from "../api/types";
import { Badge, Button, Dialog, Field, Loading, Menu, Page, Problem, toast } from "../ui";

const changed = () => Promise.all([refresh("providers"), refresh("status")]);

export function Connect() {
  const { data, error } = useProviders();
  const status = useStatus().data;
  return (
    <Page
      title="Connect"
      lead="Choose who decides, for the studio and for applications. A pasted key stays in the server's memory until it stops."
    >
      <Problem error={error} />
      {!data && !error && <Loading />}
      <ul className="stack plain-list">
        {data?.items.map((provider) => (
          <ProviderCard key={provider.name} provider={provider} />
        ))}
      </ul>
      <p className="muted">
        {status?.writer
          ? `Flows that generate their replies use ${status.writer.name} ${status.writer.model}.`
          : "Flows that generate their replies need an OpenAI key."}
      </p>
    </Page>
  );
}

function describe({ name, key, variable }: Provider): string {
  switch (key) {
    case "none":
      return name === "lexical"
        ? "Matches words alone, and needs no download."
        : "Runs on this server, for free. No text leaves it.";
    case "server":
      return `Uses the server's own key, from ${variable}.`;
    case "pasted":
      return "Uses a pasted key.";
    case "missing":
      return `Needs a key: paste one, or start the server with ${variable} set.`;
  }
}

function ProviderCard({ provider }: { provider: Provider }) {
  const { name, title, hosted, key, active } = provider;
  const inUse = useStatus().data?.provider.name;
  const [pasting, setPasting] = useState(false);
  const act = useMutation({ mutationFn: (action: () => Promise<unknown>) => action(), onSuccess: changed });
  const choose = (names: string) => act.mutate(() => put("/provider", { name: names }));
  const verify = () =>
    act.mutate(() => post(path`/providers/${name}/verify`).then(() => toast(`${title} accepts the key`)));

  return (
    <li className="card stack">
      <div className="row wrap">
        <div className="grow">
          <div className="row">
            <h2>{title}</h2>
            {active && <Badge tone="accent">In use</Badge>}
          </div>
          <p className="muted">{describe(provider)}</p>
        </div>
        {key === "missing" ? (
          <Button label={`Paste a key for ${title}`} onClick={() => setPasting(true)}>
            Paste a key
          </Button>
        ) : (
          <Button label={`Use ${title}`} disabled={name === inUse} busy={act.isPending} onClick={() => choose(name)}>
            Use
          </Button>
        )}
        {hosted && key !== "missing" && (
          <Menu
            label={`More for ${title}`}
            items={[
              { label: "Use only when the embedded model is unsure", onSelect: () => choose(`local,${name}`) },
              { label: "Test the key", onSelect: verify },
              { label: "Paste another key", onSelect: () => setPasting(true) },
              {
                label: "Forget the pasted key",
                danger: true,
                disabled: key !== "pasted",
                onSelect: () => act.mutate(() => del(path`/providers/${name}/key`)),
              },
            ]}
          />
        )}
      </div>
      <Problem error={act.error} />
      {pasting && <PasteKey provider={provider} onClose={() => setPasting(false)} />}
    </li>
  );
}

function PasteKey({ provider, onClose }: { provider: Provider; onClose: () => void }) {
  const [key, setKey] = useState("");
  const [account, setAccount] = useState("");
  const connect = () => put(path`/providers/${provider.name}/key`, { key, account }).then(changed);
  return (
    <Dialog title={`Connect ${provider.title}`} action="Verify and keep" onSubmit={connect} onClose={onClose}>
      <Field label="Key" hint="It is checked without asking the model anything, so this costs nothing.">
        <input
          type="password"
          autoComplete="off"
          required
          value={key}
          onChange={(event) => setKey(event.target.value)}
        />
      </Field>
      {provider.needs_account && (
        <Field label="Account ID">
          <input required value={account} onChange={(event) => setAccount(event.target.value)} />
        </Field>
      )}
      <p className="muted">
        Once you use it, conversations and criteria are sent to {provider.title}, and billed to this key.
      </p>
    </Dialog>
  );
}
