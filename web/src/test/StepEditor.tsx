import { ArrowUp, Trash2 } from "lucide-react";
import { type ComponentProps, useState } from "react";
import type { Definition, Step } from "../api/types";
import { allStates } from "../graph/ways";
import { hasApplication } from "../try/criteria";
import { DataField } from "../try/DataField";
import { Button, Field } from "../ui";

interface Props {
  id: string;
  number: number;
  definition: Definition;
  step: Step;
  onChange: (step: Step) => void;
  onRaise?: () => void;
  onRemove?: () => void;
}

const kinds = { say: "A message", event: "An event", wait: "A wait" };
const noInput = { say: undefined, event: undefined, data: undefined, wait: undefined };

/** One message, event or wait of a case, and its checks. A field changes its own key and no other. */
export function StepEditor({ id, number, definition, step, onChange, onRaise, onRemove }: Props) {
  const set = (change: Partial<Step>) => onChange({ ...step, ...change });
  const [checksReply] = useState(Boolean(step.reply_contains || step.reply_excludes || step.reply_matches));
  const [checksEffects] = useState(Boolean(step.values || step.actions));
  const kind = step.event !== undefined ? "event" : step.wait !== undefined ? "wait" : "say";
  const full = hasApplication(definition) || kind !== "say" || checksEffects;
  const phrases = (label: string, key: "reply_contains" | "reply_excludes") => (
    <Field label={label}>
      <textarea
        rows={2}
        placeholder="A phrase a line"
        value={step[key]?.join("\n") ?? ""}
        onChange={(event) => set({ [key]: event.target.value.split("\n") })}
      />
    </Field>
  );
  return (
    <div id={id} className="test-step stack" role="group" aria-label={`Turn ${number}`}>
      <div className="row">
        <h3 className="grow">Turn {number}</h3>
        {full && (
          <select
            className="test-kind"
            aria-label="Kind of turn"
            value={kind}
            onChange={({ target }) => set({ ...noInput, [target.value]: "" })}
          >
            {Object.entries(kinds).map(([key, label]) => (
              <option key={key} value={key}>
                {label}
              </option>
            ))}
          </select>
        )}
        {onRaise && <Button compact variant="quiet" icon={ArrowUp} label="Move up" onClick={onRaise} />}
        {onRemove && <Button compact variant="quiet" icon={Trash2} label="Remove turn" onClick={onRemove} />}
      </div>
      <div className="test-fields test-step-route">
        {kind === "say" ? (
          <Field label="Message">
            <textarea rows={1} required value={step.say ?? ""} onChange={(event) => set({ say: event.target.value })} />
          </Field>
        ) : (
          <Field label={kind === "event" ? "Event" : "Wait for"}>
            <input
              required
              className="mono"
              placeholder={kind === "event" ? "done.ACTION" : "30s"}
              value={step[kind]}
              onChange={({ target }) => set({ [kind]: target.value.trim() })}
            />
          </Field>
        )}
        <Field label="Expected state">
          <StateSelect
            definition={definition}
            none="Any state"
            value={step.state?.join(" + ") ?? ""}
            onPick={(state) => set({ state: state ? [state] : undefined })}
          />
        </Field>
        <Field label="Must it move?">
          <select
            value={String(step.moved ?? "")}
            onChange={({ target }) => set({ moved: target.value ? target.value === "true" : undefined })}
          >
            <option value="">Either way</option>
            <option value="true">Must move</option>
            <option value="false">Must stay</option>
          </select>
        </Field>
      </div>
      {kind === "event" && <DataField label="Event data" initial={step.data} onChange={(data) => set({ data })} />}
      {full && (
        <details open={checksEffects}>
          <summary className="small">Check values, actions and other states</summary>
          <div className="test-fields">
            <DataField label="Expected values" initial={step.values} onChange={(values) => set({ values })} />
            <Field label="Expected actions">
              <textarea
                rows={1}
                className="mono"
                placeholder="A name a line, in order"
                value={step.actions?.join("\n") ?? ""}
                onChange={({ target }) => set({ actions: target.value ? target.value.split("\n") : undefined })}
              />
            </Field>
            <Field label="Also in">
              <StateSelect
                definition={definition}
                none="Add an expected state"
                value=""
                onPick={(state) => set({ state: [...new Set(step.state).add(state)] })}
              />
            </Field>
          </div>
        </details>
      )}
      <details open={checksReply}>
        <summary className="small">Check the reply</summary>
        <div className="test-fields">
          {phrases("Reply contains", "reply_contains")}
          {phrases("Reply does not contain", "reply_excludes")}
          <Field label="Reply matches">
            <input
              className="mono"
              placeholder="Regular expression"
              value={step.reply_matches ?? ""}
              onChange={(event) => set({ reply_matches: event.target.value || undefined })}
            />
          </Field>
        </div>
      </details>
    </div>
  );
}

interface SelectProps extends ComponentProps<"select"> {
  definition: Definition;
  /** What choosing no state means. */
  none: string;
  value: string;
  onPick: (id: string) => void;
}

/** Chooses a state. A value that is not one of the flow's is shown as it is, and not lost. */
export function StateSelect({ definition, none, value, onPick, ...rest }: SelectProps) {
  const ids = new Set(
    [...allStates(definition).flatMap(({ id, history }) => (history ? [] : id)), value].filter(Boolean),
  );
  return (
    <select value={value} onChange={(event) => onPick(event.target.value)} {...rest}>
      <option value="">{none}</option>
      {[...ids].map((id) => (
        <option key={id} value={id}>
          {id}
        </option>
      ))}
    </select>
  );
}
