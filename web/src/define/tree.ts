// Finds and changes states at any depth. A change shares with the old definition every part that it leaves alone.
import type { Definition, Source, State } from "../api/types";
import { allStates, ANY, stateOf } from "../graph/ways";

const isEmpty = (value: unknown) =>
  value === undefined ||
  value === "" ||
  value === false ||
  (typeof value === "object" && !Object.keys(value ?? {}).length);

/** Applies a patch, dropping the fields that it empties, as the file does. */
export function patched<T extends object>(value: T, patch: Partial<T>): T {
  const next = { ...value, ...patch };
  for (const key in patch) if (isEmpty(patch[key])) delete next[key];
  return next;
}

export const sourceOf = (flow: Definition, id: string): Source | undefined => (id === ANY ? flow : stateOf(flow, id));

/** The ids of a state and of all inside it. */
export const familyOf = (flow: Definition, id: string) => [id, ...allStates(stateOf(flow, id) ?? {}).map((s) => s.id)];

/** Changes every state, children first. */
export function mapStates<T extends Source>(source: T, change: (state: State) => State): T {
  const states = source.states?.map((state) => change(mapStates(state, change)));
  return states?.some((state, i) => state !== source.states?.[i]) ? { ...source, states } : source;
}

export const patchState = <T extends State>(flow: Definition, id: string, patch: Partial<T>) =>
  mapStates(flow, (state) => (state.id === id ? patched<State>(state, patch) : state));

/** Patches a state or, given ANY, the flow. */
export function patchSource(flow: Definition, id: string, change: (source: Source) => Source): Definition {
  const patch = change(sourceOf(flow, id) ?? {});
  return id === ANY
    ? { states: [], ...patched<Source>(flow, patch), version: flow.version }
    : patchState(flow, id, patch);
}
