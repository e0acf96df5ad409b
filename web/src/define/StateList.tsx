import { Settings2, TriangleAlert } from "lucide-react";
import { type KeyboardEvent, memo, useEffect, useRef, useState } from "react";
import type { Definition, State } from "../api/types";
import { allStates, ANY, initialOf, lineage, parentsOf } from "../graph/ways";
import { count } from "../ui";
import { useEditing } from "./editing";

const INDENT = 10;
/** Deeper states are indented no further, or their names would not fit. */
const MAX_INDENT = 8;

const texts = new WeakMap<State, string>();

/** All that a search looks through, lowered once for each version of a state. */
function textOf(state: State): string {
  const { id, label, when, reply, examples = [] } = state;
  const text = texts.get(state) ?? [id, label, when, reply, ...examples].join("\n").toLowerCase();
  texts.set(state, text);
  return text;
}

/** Returns the states that mention the query, those named after it first. */
function search(states: State[], query: string): State[] {
  const wanted = query.trim().toLowerCase();
  if (!wanted) return states;
  const named = ({ id, label = "" }: State) => Number(`${id}\n${label}`.toLowerCase().includes(wanted));
  return states.filter((state) => textOf(state).includes(wanted)).sort((a, b) => named(b) - named(a));
}

export function StateList({ flow, selected, flagged }: { flow: Definition; selected?: string; flagged: string[] }) {
  const { select } = useEditing();
  const [query, setQuery] = useState("");
  const list = useRef<HTMLUListElement>(null);
  const [states, parents] = [allStates(flow), parentsOf(flow)];
  const shown = search(states, query);
  const initial = initialOf(flow);
  const tabStop = (shown.find(({ id }) => id === selected) ?? shown[0])?.id;

  useEffect(() => {
    const row = list.current?.querySelector<HTMLElement>("[aria-current=true]");
    if (!row || !list.current) return;
    // Not scrollIntoView, which on a narrow screen would scroll the page away from the inspector.
    const { scrollTop, clientHeight } = list.current;
    list.current.scrollTop = Math.min(
      row.offsetTop,
      Math.max(scrollTop, row.offsetTop + row.offsetHeight - clientHeight),
    );
  }, [selected]);

  function onArrow(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const rows = [...(list.current?.querySelectorAll("button") ?? [])];
    const next = rows[rows.indexOf(event.target as HTMLButtonElement) + step];
    next?.focus();
    next?.click();
  }

  return (
    <section className="define-states" aria-label="States" onKeyDown={onArrow}>
      <button type="button" className="define-item" aria-current={selected === ANY} onClick={() => select(ANY)}>
        <Settings2 />
        Flow settings
      </button>
      <input
        type="search"
        aria-label="Search states"
        placeholder={`Search ${count(states.length, "state")}`}
        value={query}
        onChange={(event) => setQuery(event.target.value)}
        onKeyDown={(event) => event.key === "Enter" && shown[0] && select(shown[0].id)}
      />
      <ul className="plain-list" ref={list}>
        {shown.map((state) => (
          <Row
            key={state.id}
            state={state}
            depth={shown === states ? lineage(parents, state.id).length - 1 : 0}
            start={state.id === initial}
            selected={state.id === selected}
            tabStop={state.id === tabStop}
            flagged={flagged.includes(state.id)}
          />
        ))}
        {shown.length === 0 && <li className="muted small">No state’s name, criteria or reply mentions that.</li>}
      </ul>
    </section>
  );
}

interface RowProps {
  state: State;
  depth: number;
  start: boolean;
  selected: boolean;
  tabStop: boolean;
  flagged: boolean;
}

const Row = memo(function Row({ state, depth, start, selected, tabStop, flagged }: RowProps) {
  const { select } = useEditing();
  return (
    <li
      aria-level={depth + 1}
      className={depth ? "define-nested" : undefined}
      style={{ marginLeft: Math.min(depth, MAX_INDENT) * INDENT }}
    >
      <button
        type="button"
        className="define-item"
        aria-current={selected}
        tabIndex={tabStop ? 0 : -1}
        onClick={() => select(state.id)}
      >
        <span className="grow truncate">{state.label || state.id}</span>
        {flagged && <TriangleAlert className="define-warn" />}
        <span className="muted small" aria-hidden>
          {start ? "start" : (state.final && "end") || (state.parallel && "parallel") || (state.history && "history")}
        </span>
      </button>
    </li>
  );
});
