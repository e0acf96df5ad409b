// workflow.json, typed, and its states indexed. Its `machine` is plain XState; Turnout's fields are in `meta`.
import { readFileSync } from "node:fs";
import type { Field, Patterns } from "./values.ts";

export type Values = Record<string, unknown>;

/** An action, whose params are CEL, or a guard. */
export interface Named {
  type: string;
  params?: Record<string, string>;
}

export interface Criteria {
  label?: string;
  when?: string;
  examples?: string[];
}

interface StateMeta extends Criteria {
  reply?: string;
  collect?: Field[];
  initial?: string;
  initial_also?: string[];
  stay?: { reply?: string; examples?: string[]; handoff?: { after: number } };
  /** Marks a state that is only a step on the way to a deep initial state. */
  passing?: boolean;
}

interface FlowMeta {
  name?: string;
  data?: { name: string; type: string; default?: string }[];
}

export interface Transition {
  target?: string | string[];
  reenter?: boolean;
  guard?: Named;
  actions?: Named[];
  meta: {
    turnout: Criteria & { list: "to" | "handoff" | "on" | "always" | "after"; reply?: string; forget?: string[] };
  };
}

export interface StateConfig<Meta = StateMeta> {
  id?: string;
  type?: "parallel" | "final" | "history";
  initial?: string;
  entry?: Named[];
  exit?: Named[];
  on?: Record<string, Transition[]>;
  always?: Transition[];
  after?: Record<string, Transition[]>;
  states?: Record<string, StateConfig>;
  meta: { turnout: Meta };
}

interface Workflow {
  version: 1;
  threshold: number;
  wording: { instructions: Record<string, string>; stay_id: string; stay: string; examples_sent: number };
  generate?: { model?: string; instructions: string };
  machine: StateConfig<StateMeta & FlowMeta>;
  patterns: Patterns;
}

/** Reads one of the project's JSON files. */
export function load<T extends { version: 1 }>(name: string): T {
  const file = JSON.parse(readFileSync(new URL(name, import.meta.url), "utf8")) as T;
  if (file.version !== 1) throw new Error(`${name} is not of version 1; export the workflow again`);
  return file;
}

export const workflow = load<Workflow>("workflow.json");

export interface State extends StateMeta {
  id: string;
  /** Its key in its parent's `states`. */
  key: string;
  config: StateConfig;
  parent?: State;
  children: State[];
}

/** Every state by id, in document order. The workflow itself has the id "". */
export const states = new Map<string, State>();

function index(config: StateConfig, key: string, parent?: State): State {
  const state: State = { ...config.meta.turnout, id: (parent && config.id) ?? "", key, config, parent, children: [] };
  states.set(state.id, state);
  for (const [name, child] of Object.entries(config.states ?? {})) {
    if (child.meta.turnout.passing) continue;
    const indexed = index(child, name, state);
    if (child.type !== "history") state.children.push(indexed);
  }
  return state;
}

export const root = index(workflow.machine, "");
export const data = workflow.machine.meta.turnout.data ?? [];
export const fields = new Map([...states.values()].flatMap((s) => s.collect ?? []).map((field) => [field.name, field]));

export function stateOf(id: string): State {
  const state = states.get(id);
  if (!state) throw new Error(`the workflow has no state "${id}"`);
  return state;
}

/** Returns a state and its ancestors, nearest first. */
export const lineage = (state: State): State[] => [state, ...(state.parent ? lineage(state.parent) : [])];

/** Reports whether id is one of the leaves, or an ancestor of one. */
export const inside = (leaves: string[], id: string): boolean =>
  leaves.some((leaf) => lineage(stateOf(leaf)).some((s) => s.id === id));

export const targets = (t: Transition): State[] =>
  [t.target ?? []].flat().map((reference) => stateOf(reference.slice(1).replace(/\\(.)/g, "$1")));

/** Returns a state's own transitions that a model may pick, or its hand-off. */
export const ways = (state: State, list: "to" | "handoff"): Transition[] =>
  Object.values(state.config.on ?? {})
    .flat()
    .filter((t) => t.meta.turnout.list === list);

/** Returns the states that are entered with a state, by default. */
export function initials(state: State): State[] {
  if (state.initial) return [state.initial, ...(state.initial_also ?? [])].map(stateOf);
  if (state.config.type === "history" && state.parent) return initials(state.parent);
  return state.config.type === "parallel" ? state.children : state.children.slice(0, 1);
}
