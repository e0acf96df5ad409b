// Lists of names and values that grow a row at a time: facts, secrets and checks.
import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../ui";
import { type Checks, joinChecks, type TextCheck, textChecks } from "./checks";
import type { Pair } from "./types";

interface ListProps<T> {
  rows: T[];
  onChange: (rows: T[]) => void;
}

interface RowsProps extends ListProps<Pair> {
  noun: string;
  firstName?: string;
  children: (row: Pair, number: number, change: (part: Partial<Pair>) => void) => ReactNode;
}

function Rows({ noun, firstName = "", rows, onChange, children }: RowsProps) {
  return (
    <div className="stack pairs">
      {rows.map((row, i) => (
        <div key={i} className="pair">
          {children(row, i + 1, (part) => onChange(rows.with(i, { ...row, ...part })))}
          <Button
            variant="quiet"
            icon={X}
            label={`Remove ${noun} ${i + 1}`}
            onClick={() => onChange(rows.toSpliced(i, 1))}
          />
        </div>
      ))}
      <Button compact icon={Plus} onClick={() => onChange([...rows, { name: firstName, value: "" }])}>
        Add a {noun}
      </Button>
    </div>
  );
}

export function PairRows({ noun, ...list }: ListProps<Pair> & { noun: "fact" | "secret" }) {
  const secret = noun === "secret";
  return (
    <Rows noun={noun} {...list}>
      {({ name, value }, number, change) => (
        <>
          <input
            aria-label={`Name of ${noun} ${number}`}
            placeholder={secret ? "password" : "email"}
            required={value !== ""}
            value={name}
            onChange={(event) => change({ name: event.target.value })}
          />
          <input
            aria-label={`Value of ${noun} ${number}`}
            placeholder="Value"
            type={secret ? "password" : "text"}
            autoComplete={secret ? "new-password" : "off"}
            required={secret && name !== ""}
            value={value}
            onChange={(event) => change({ value: event.target.value })}
          />
        </>
      )}
    </Rows>
  );
}

/** A row's name is its kind of check. */
export function CheckRows({ kinds, ...list }: ListProps<Pair> & { kinds: TextCheck[] }) {
  return (
    <Rows noun="check" firstName={kinds[0]} {...list}>
      {({ name, value }, number, change) => (
        <>
          <select
            aria-label={`Kind of check ${number}`}
            value={name}
            onChange={(event) => change({ name: event.target.value })}
          >
            {kinds.map((kind) => (
              <option key={kind} value={kind}>
                {textChecks[kind]}
              </option>
            ))}
          </select>
          <input
            aria-label={`Text of check ${number}`}
            value={value}
            onChange={(event) => change({ value: event.target.value })}
          />
        </>
      )}
    </Rows>
  );
}

export const checksOf = (rows: Pair[]): Checks =>
  joinChecks(rows.filter(({ value }) => value.trim()).map(({ name, value }) => ({ [name]: [value.trim()] })));
