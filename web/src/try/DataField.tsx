import { useState } from "react";
import type { Values } from "../api/types";
import { Field } from "../ui";

interface Props {
  label: string;
  hint?: string;
  /** Read once: from then on the field keeps what is typed. */
  initial?: Values;
  rows?: number;
  onChange: (values: Values | undefined) => void;
}

/** Edits a JSON object, or none. Text that is neither keeps its form from being sent. */
export function DataField({ label, hint, initial, rows = 1, onChange }: Props) {
  const [text, setText] = useState(initial ? JSON.stringify(initial) : "");
  const [problem, setProblem] = useState("");

  function edit(input: HTMLTextAreaElement) {
    setText(input.value);
    try {
      onChange(parse(input.value));
      input.setCustomValidity("");
    } catch (error) {
      input.setCustomValidity(`Write a JSON object, as in {"name": "text"}. ${(error as Error).message}`);
    }
    if (input.validity.valid) setProblem("");
  }

  return (
    <Field label={label} hint={problem || hint}>
      <textarea
        className="mono"
        rows={rows}
        spellCheck={false}
        placeholder="A JSON object"
        aria-invalid={problem !== ""}
        value={text}
        onChange={({ target }) => edit(target)}
        onInvalid={({ currentTarget }) => {
          currentTarget.closest("details")?.setAttribute("open", "");
          setProblem(currentTarget.validationMessage);
        }}
      />
    </Field>
  );
}

function parse(text: string): Values | undefined {
  if (!text.trim()) return undefined;
  const value: unknown = JSON.parse(text);
  if (typeof value !== "object" || value === null || Array.isArray(value)) throw new Error("This is not an object.");
  return value as Values;
}
