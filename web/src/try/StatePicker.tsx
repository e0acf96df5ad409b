import "./dialogs.css";
import { useState } from "react";
import type { Definition, State, Turn } from "../api/types";
import { allStates } from "../graph/ways";
import { ranked } from "./outcome";

/** Up to this many states can be taken in at a glance, with no search. */
const GLANCE = 12;
const LIKELIEST = 5;

interface Props {
  label: string;
  definition: Definition;
  value: string;
  onChange: (id: string) => void;
  /** Offers the empty value, under this text. */
  none?: string;
  /** In a large flow, the states that this turn found likeliest come first. */
  turn?: Turn;
}

const title = ({ id, label }: State) => (label && label !== id ? `${id} (${label})` : id);
const plain = (text: string) => text.toLowerCase().replaceAll("_", " ").trim();

export function StatePicker({ label, definition, value, onChange, none, turn }: Props) {
  const states = allStates(definition).filter((state) => !state.history);
  const [search, setSearch] = useState("");
  const large = states.length > GLANCE;
  const matching = (text: string) => states.filter((state) => plain(title(state)).includes(plain(text)));

  function find(text: string) {
    setSearch(text);
    const found = matching(text);
    const best = found.find(({ id }) => plain(id) === plain(text)) ?? found[0];
    if (text.trim() && best) onChange(best.id);
  }

  const shown = matching(search);
  const likeliest = large && turn && !search ? ranked(turn).slice(0, LIKELIEST) : [];
  const first = likeliest.flatMap(([id]) => shown.find((state) => state.id === id) ?? []);
  const rest = shown.filter((state) => !first.includes(state));
  const options = (states: State[]) =>
    states.map((state) => (
      <option key={state.id} value={state.id}>
        {title(state)}
      </option>
    ));

  return (
    <div className="row try-picker">
      {large && (
        <input
          type="search"
          aria-label="Search the states"
          placeholder={`Search ${states.length} states`}
          aria-invalid={shown.length === 0}
          value={search}
          onChange={(event) => find(event.target.value)}
        />
      )}
      <select aria-label={label} value={value} onChange={(event) => onChange(event.target.value)}>
        {none && <option value="">{none}</option>}
        {value && !shown.some(({ id }) => id === value) && <option>{value}</option>}
        {first.length > 0 && <optgroup label="Likeliest">{options(first)}</optgroup>}
        {large ? (
          <optgroup label={search ? `${shown.length} found` : "Others"}>
            {options(rest.toSorted((a, b) => a.id.localeCompare(b.id)))}
          </optgroup>
        ) : (
          options(rest)
        )}
      </select>
    </div>
  );
}
