// The inspector's controls. Each is locked when the flow is read-only.
import { Maximize2, X } from "lucide-react";
import { type ComponentProps, memo, type ReactNode, useState } from "react";
import { Button, count, Dialog, Field } from "../ui";
import { useEditing } from "./editing";
import { equal } from "./merge";

interface Props<T> {
  label: string;
  hint?: string;
  placeholder?: string;
  value: T | undefined;
  onChange: (value: T) => void;
}

export function Text({
  label,
  hint,
  value = "",
  onChange,
  line,
  code,
  ...rest
}: Props<string> & { line?: boolean; code?: boolean }) {
  const Control = line ? "input" : "textarea";
  const { readOnly } = useEditing();
  return (
    <Field label={label} hint={hint}>
      <Control
        {...rest}
        {...(code && { className: "mono", spellCheck: false })}
        readOnly={readOnly}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
    </Field>
  );
}

export function Check({ label, value = false, onChange, locked }: Props<boolean> & { locked?: boolean }) {
  const disabled = useEditing().readOnly || locked;
  return (
    <label className="row">
      <input type="checkbox" disabled={disabled} checked={value} onChange={(event) => onChange(event.target.checked)} />
      {label}
    </label>
  );
}

/** Stands for a line break inside one example. */
const BREAK = "⏎";
const toText = (examples: string[]) => examples.map((example) => example.replaceAll("\n", BREAK)).join("\n");

/** Edits examples as lines of text, so that hundreds can be pasted, searched and cut at once. */
export function Examples({ label, hint, value = [], onChange, noun = "message" }: Props<string[]> & { noun?: string }) {
  const { readOnly } = useEditing();
  // What was typed, blank lines and all, is shown for as long as it stands for the value.
  const [typed, setTyped] = useState<{ text: string; examples: string[] }>();
  const [wide, setWide] = useState(false);
  const unique = new Set(value);

  function type(text: string) {
    const untouched = new Map(value.map((example) => [toText([example]), example]));
    const examples = text
      .split("\n")
      .map((line) => untouched.get(line) ?? line.replaceAll(BREAK, "\n").trim())
      .filter(Boolean);
    setTyped({ text, examples });
    onChange(examples);
  }

  const area = (
    <textarea
      wrap="off"
      spellCheck={false}
      placeholder={`One ${noun} a line. Type or paste.`}
      readOnly={readOnly}
      value={typed && equal(typed.examples, value) ? typed.text : toText(value)}
      onChange={(event) => type(event.target.value)}
    />
  );
  return (
    <div className="define-examples">
      <Field label={label} hint={hint}>
        {area}
      </Field>
      <span className="define-tally row muted small">
        {value.length > 0 && count(value.length, "line")}
        <Button compact variant="quiet" icon={Maximize2} label="Open in a large editor" onClick={() => setWide(true)} />
      </span>
      {wide && (
        <Dialog wide title={label} onClose={() => setWide(false)}>
          <Field label={`One ${noun} a line (${value.length})`}>{area}</Field>
        </Dialog>
      )}
      {unique.size < value.length && !readOnly && (
        <Button compact onClick={() => onChange([...unique])}>
          Remove {count(value.length - unique.size, "repeat")}
        </Button>
      )}
    </div>
  );
}

export const StateOptions = memo(function StateOptions({ ids }: { ids: string[] }) {
  return ids.map((id) => (
    <option key={id} value={id}>
      {id}
    </option>
  ));
});

export function Choice({ label, hint, value, onChange, placeholder, options }: Props<string> & { options: string[] }) {
  const { readOnly } = useEditing();
  return (
    <Field label={label} hint={hint}>
      <select disabled={readOnly} value={value ?? ""} onChange={(event) => onChange(event.target.value)}>
        {placeholder && <option value="">{placeholder}</option>}
        <StateOptions ids={options} />
      </select>
    </Field>
  );
}

export function StateSelect({ among, ...props }: Props<string> & { among?: string[] }) {
  const { ids } = useEditing();
  return <Choice options={among ?? ids} {...props} />;
}

/** Edits a few of the options, kept in the order in which they were picked. */
export function Picks({ label, value = [], onChange, options }: Props<string[]> & { options: string[] }) {
  const { readOnly } = useEditing();
  const rest = [...new Set(options)].filter((option) => option && !value.includes(option));
  return (
    <>
      <Choice
        label={label}
        placeholder="Add…"
        options={rest}
        value=""
        onChange={(pick) => onChange([...value, pick])}
      />
      {value.length > 0 && (
        <div className="row wrap">
          {value.map((pick) => (
            <Button
              key={pick}
              compact
              icon={X}
              label={`Remove ${pick}`}
              disabled={readOnly}
              onClick={() => onChange(value.filter((other) => other !== pick))}
            >
              {pick}
            </Button>
          ))}
        </div>
      )}
    </>
  );
}

const wordsOf = (text: string) => text.split(/[\s,]+/).filter(Boolean);

/** Edits names on one line, between commas or spaces. */
export function Words({ value = [], onChange, ...rest }: Props<string[]>) {
  const [typed, setTyped] = useState("");
  function type(text: string) {
    setTyped(text);
    onChange(wordsOf(text));
  }
  return <Text {...rest} line code value={equal(wordsOf(typed), value) ? typed : value.join(", ")} onChange={type} />;
}

/** A button that changes the flow. */
export function Action(props: ComponentProps<typeof Button>) {
  return !useEditing().readOnly && <Button {...props} />;
}

export function Group({ title, children }: { title?: string; children: ReactNode }) {
  return (
    <div className="define-group stack">
      {title && <h3>{title}</h3>}
      {children}
    </div>
  );
}
