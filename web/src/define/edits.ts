// The changes that can be made to a flow. Each returns a new definition that shares all it can with the old.
import type { Case, Definition, Source, State, Stay, Transition } from "../api/types";
import type { Positions } from "../graph/layout";
import { allStates, ANY, initialOf, lineage, type List, LISTS, parentsOf, stateOf, type WayPlace } from "../graph/ways";
import { mentioner, redirect } from "./references";
import { familyOf, mapStates, patched, patchSource, patchState } from "./tree";

/** A state that is being edited. Its origin tells it from the others through renames, and is never saved. */
export interface DraftState extends State {
  origin?: string;
}

const MAX_ID_BYTES = 200;

export const patchStay = (flow: Definition, id: string, patch: Stay) =>
  patchSource(flow, id, ({ stay = {} }) => ({ stay: patched(stay, patch) }));

export const changeList = (flow: Definition, id: string, list: List, change: (old: Transition[]) => Transition[]) =>
  patchSource(flow, id, (source) => ({ [list]: change(source[list] ?? []) }));

export const patchTransition = (flow: Definition, { from, list, index }: WayPlace, patch: Partial<Transition>) =>
  list === "handoff"
    ? flow
    : changeList(flow, from, list, (old) => old.map((t, i) => (i === index ? patched(t, patch) : t)));

export const connect = (flow: Definition, from: string, target: string) =>
  changeList(flow, from, "to", (to) => (to.some((t) => t.target === target) ? to : [...to, { target }]));

export const disconnect = (flow: Definition, { from, list, index }: WayPlace) =>
  list === "handoff"
    ? patchStay(flow, from, { handoff: undefined })
    : changeList(flow, from, list, (old) => old.toSpliced(index, 1));

/** Makes a state final, which leads nowhere, or not. */
export const setFinal = (flow: Definition, id: string, final: boolean) =>
  patchState(patchStay(flow, id, { handoff: undefined }), id, {
    final,
    ...Object.fromEntries(LISTS.map((list) => [list, undefined])),
  });

const adopt = (flow: Definition, parent: string, state: State) =>
  patchSource(flow, parent, ({ states = [] }) => ({ states: [...states, state] }));

export function addState(flow: Definition, parent: string, state: State): Definition {
  const added: DraftState = { ...state, origin: `\n${Math.random()}` }; // no id holds a line break
  return adopt(flow, parent, added);
}

/** Takes a state out of its parent. With no children left, that is no longer parallel. */
function detach(flow: Definition, id: string): Definition {
  const parent = parentsOf(flow).get(id) ?? ANY;
  const rest = patchSource(flow, parent, ({ states }) => ({ states: states?.filter((state) => state.id !== id) }));
  return stateOf(rest, parent)?.states ? rest : patchState(rest, parent, { parallel: undefined });
}

export function removeState(flow: Definition, id: string): Definition {
  const gone = new Set(familyOf(flow, id));
  return redirect(detach(flow, id), (name) => (gone.has(name) ? undefined : name));
}

/** Moves a state, with all inside it, to another parent or, given ANY, to the top. */
export function reparent(flow: Definition, id: string, parent: string): Definition {
  const state = stateOf(flow, id);
  if (!state || familyOf(flow, id).includes(parent)) return flow;
  const moved = adopt(detach(flow, id), parent, patched(state, { position: undefined }));
  const parents = parentsOf(moved);
  // A state can only start in its own descendants, and a history in its parent's.
  const mended = mapStates(moved, (holder) => {
    const scope = holder.history ? parents.get(holder.id) : holder.id;
    const named = [holder.initial ?? [], holder.initial_also ?? []].flat();
    const kept = named.filter((start) => lineage(parents, start).includes(scope ?? ANY, 1));
    return kept.length === named.length ? holder : patched(holder, { initial: kept[0], initial_also: kept.slice(1) });
  });
  return initialOf(mended) === initialOf(flow) ? mended : { ...mended, initial: initialOf(flow) };
}

/** Sets the one state to start in. Further ones are dropped, as they were chosen to go with the old. */
export const setInitial = (flow: Definition, id: string, initial: string) =>
  patchSource(flow, id, (): Source => ({ initial, initial_also: undefined }));

const originOf = ({ id, origin }: DraftState) => origin ?? id;

export function renameState(flow: Definition, id: string, next: string): Definition {
  const origin = originOf(stateOf(flow, id) ?? { id });
  const redirected = redirect(flow, (name) => (name === id ? next : name));
  return patchState<DraftState>(redirected, id, { id: next, origin: origin === next ? undefined : origin });
}

/** Maps the old id of each state that was renamed between two versions to its new one. */
export function renamesBetween(before: Definition, after: Definition): Map<string, string> {
  const now = new Map(allStates(after).map((state) => [originOf(state), state.id]));
  const pairs = allStates(before).map((state) => [state.id, now.get(originOf(state)) ?? state.id] as const);
  return new Map(pairs.filter(([old, next]) => old !== next));
}

/** Returns a flow as the server takes it. */
export const withoutOrigins = (flow: Definition) =>
  mapStates(flow, (state) => patched<DraftState>(state, { origin: undefined }));

export const moveStates = (flow: Definition, positions: Positions) =>
  mapStates(flow, (state) => patched(state, { position: positions.get(state.id) }));

/** Says why a new or renamed state cannot have this id, if it cannot. */
export function idProblem(ids: string[], id: string): string | undefined {
  if (!id) return "A state needs a name.";
  if (ids.includes(id)) return `There is already a state called “${id}”.`;
  if (/\p{Cc}/u.test(id) || new TextEncoder().encode(id).length > MAX_ID_BYTES) {
    return `A name is one line of at most ${MAX_ID_BYTES} bytes.`;
  }
}

/** The states that a case starts in or expects. */
export const statesIn = ({ start, turns }: Case) => [
  ...(start ? [start] : []),
  ...turns.flatMap(({ state }) => state ?? []),
];

/** Says why a state cannot be deleted, with all inside it, if it cannot. */
export function deleteProblem(flow: Definition, id: string, cases: Case[], renames: Map<string, string>) {
  const [gone, start] = [familyOf(flow, id), initialOf(flow)];
  if (gone.includes(start)) return `Conversations start in “${start}”. Make another state the start first.`;
  const holder = mentioner(removeState(flow, id), gone);
  if (holder !== undefined) {
    return `An event or expression of ${holder ? `“${holder}”` : "the flow"} depends on “${id}”. Change that first.`;
  }
  const [first, ...others] = cases.filter((c) =>
    statesIn(c).some((state) => gone.includes(renames.get(state) ?? state)),
  );
  if (!first) return undefined;
  const who = others.length ? `and ${others.length} more expect` : "expects";
  return `The case “${first.name}” ${who} “${id}”. Change that on the Test tab first.`;
}
