import { ArrowUp, Trash2 } from "lucide-react";
import { type ComponentProps, useState } from "react";
import type { Definition, Step } from "../api/types";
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

/** One message of a case, and its checks. A field changes its own key and no other. */
export function StepEditor({ id, number, definition, step, onChange, onRaise, onRemove }: Props) {
  const set = (change: Partial<Step>) => onChange({ ...step, ...change });
  const [checksReply] = useState(Boolean(step.reply_contains || step.reply_excludes || step.reply_matches));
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
        {onRaise && <Button compact variant="quiet" icon={ArrowUp} label="Move up" onClick={onRaise} />}
        {onRemove && <Button compact variant="quiet" icon={Trash2} label="Remove turn" onClick={onRemove} />}
      </div>
      <div className="test-fields test-step-route">
        <Field label="Message">
          <textarea rows={1} required value={step.say} onChange={(event) => set({ say: event.target.value })} />
        </Field>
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
  const ids = new Set([...definition.states.map(({ id }) => id), value].filter(Boolean));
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
