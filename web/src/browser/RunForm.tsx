import { Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useStatus } from "../api/queries";
import { Button, Field, Problem } from "../ui";
import type { TextCheck } from "./checks";
import { CheckRows, checksOf, PairRows } from "./rows";
import { useStart } from "./runs";
import type { Pair, Spec } from "./types";

const CHECKS: TextCheck[] = ["text", "url", "answer"];

// An empty field leaves the choice to the server, whose default is the placeholder.
const limits = [
  { key: "max_steps", label: "Steps", placeholder: "24", min: 1, max: 200, step: 1 },
  { key: "max_seconds", label: "Seconds", placeholder: "180", min: 1, max: 3600, step: 1 },
  { key: "max_cost_usd", label: "Dollars", placeholder: "1", min: 0.0001, max: undefined, step: "any" },
] as const;

const thresholds = [
  { key: "done", label: "Done", placeholder: "0.85" },
  { key: "stuck", label: "Stuck", placeholder: "0.85" },
  { key: "offpath", label: "Off path", placeholder: "0.7" },
  { key: "verify", label: "Verify", placeholder: "0.7" },
  { key: "risk", label: "Risk", placeholder: "0.5" },
];

const numberIn = (input: HTMLInputElement) => (input.value === "" ? undefined : input.valueAsNumber);
const named = (rows: Pair[]) => rows.map((row) => ({ ...row, name: row.name.trim() })).filter(({ name }) => name);

/** People leave the scheme out, as in a browser's own address bar. */
function withScheme(address: string): string {
  if (address.includes("://")) return address;
  return `${/^(localhost|[\d.]+|\[.*\])(:|\/|$)/.test(address) ? "http" : "https"}://${address}`;
}

export function RunForm({ from = { url: "", task: "" } }: { from?: Spec }) {
  const hosted = useStatus().data?.provider.hosted;
  const start = useStart();
  const [spec, setSpec] = useState(from);
  const [facts, setFacts] = useState(from.facts ?? []);
  const [secrets, setSecrets] = useState<Pair[]>((from.secrets ?? []).map((secret) => ({ ...secret, value: "" })));
  const [checks, setChecks] = useState(
    CHECKS.flatMap((name) => (from.expect?.[name] ?? []).map((value): Pair => ({ name, value }))),
  );
  const set = (part: Partial<Spec>) => setSpec({ ...spec, ...part });

  return (
    <form
      className="card stack run-form"
      aria-label="New run"
      onSubmit={(event) => {
        event.preventDefault();
        const url = withScheme(spec.url.trim());
        start.mutate({ ...spec, url, facts: named(facts), secrets: named(secrets), expect: checksOf(checks) });
      }}
    >
      <Field label="URL">
        <input
          required
          inputMode="url"
          placeholder="http://localhost:3000"
          value={spec.url}
          onChange={(event) => set({ url: event.target.value })}
        />
      </Field>
      <Field
        label="Task"
        hint={
          hosted
            ? "Give a goal, or spell out the steps."
            : "Spell out each step. The model in use follows steps; a hosted one can also plan."
        }
      >
        <textarea
          required
          rows={3}
          placeholder="Type {email} into Email, then click Subscribe"
          value={spec.task}
          onChange={(event) => set({ task: event.target.value })}
          onKeyDown={(event) => {
            if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.currentTarget.form?.requestSubmit();
          }}
        />
      </Field>
      <Group name="Facts" hint="Values that may be typed. In the task, {name} stands for one.">
        <PairRows noun="fact" rows={facts} onChange={setFacts} />
      </Group>
      <Group name="Secrets" hint="Typed by code on this site alone. No model sees them, and they are not stored.">
        <PairRows noun="secret" rows={secrets} onChange={setSecrets} />
      </Group>
      <Group name="Checks" hint="All must hold for the run to succeed.">
        <CheckRows kinds={CHECKS} rows={checks} onChange={setChecks} />
      </Group>
      <details className="run-more" onInvalid={(event) => (event.currentTarget.open = true)}>
        <summary>Limits and thresholds</summary>
        <Group name="Limits" hint="The run ends at the first that it reaches.">
          <div className="run-numbers">
            {limits.map(({ key, label, ...input }) => (
              <Field key={key} label={label}>
                <input
                  type="number"
                  {...input}
                  defaultValue={spec[key]}
                  onChange={(event) => set({ [key]: numberIn(event.target) })}
                />
              </Field>
            ))}
          </div>
        </Group>
        <Group name="Thresholds" hint="The probability from which each of the model’s judgements is acted on.">
          <div className="run-numbers">
            {thresholds.map(({ key, label, placeholder }) => (
              <Field key={key} label={label}>
                <input
                  type="number"
                  {...{ placeholder, min: 0.01, max: 1, step: 0.01 }}
                  defaultValue={spec.thresholds?.[key]}
                  onChange={(event) => set({ thresholds: { ...spec.thresholds, [key]: numberIn(event.target) } })}
                />
              </Field>
            ))}
          </div>
        </Group>
      </details>
      <Problem error={start.error} />
      <div className="row wrap run-start">
        <label className="row wrap grow">
          At an irreversible step
          <select
            className="fit"
            value={spec.irreversible || "ask"}
            onChange={(event) => set({ irreversible: event.target.value })}
          >
            <option value="ask">Ask me</option>
            <option value="refuse">Stop</option>
            <option value="allow">Go ahead</option>
          </select>
        </label>
        <Button type="submit" variant="primary" icon={Play} busy={start.isPending}>
          Start
        </Button>
      </div>
    </form>
  );
}

function Group({ name, hint, children }: { name: string; hint: string; children: ReactNode }) {
  return (
    <fieldset className="group">
      <legend>
        {name} <span className="muted small">{hint}</span>
      </legend>
      {children}
    </fieldset>
  );
}
