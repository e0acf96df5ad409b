// Where in a flow's definition the criteria of a turn's options come from.
import { path, put } from "../api/client";
import { queries } from "../api/queries";
import type { Definition, FlowFile, Source, State, Transition } from "../api/types";
import { allStates, stateOf } from "../graph/ways";

/** Stands for staying where a state's id is expected, as it does in the API. */
export const STAY = "";

export interface Criteria {
  when?: string;
  examples?: string[];
}

/** A state and then its ancestors, or nothing if there is no such state. */
export function ancestry({ states = [] }: Source, id: string): State[] {
  for (const state of states) {
    const below = ancestry(state, id);
    if (state.id === id || below.length > 0) return [...below, state];
  }
  return [];
}

/** The leaf states that a conversation enters first. */
export function firstStates(definition: Definition): string[] {
  const enter = (parent: Source & Pick<State, "parallel">, wanted: string[]): string[] => {
    const children = parent.states?.filter((state) => !state.history) ?? [];
    const named = [...wanted, parent.initial ?? "", ...(parent.initial_also ?? [])];
    const first = named.map((id) => ancestry(parent, id).at(-1)).find((state) => state && !state.history);
    const entered = parent.parallel ? children : first ? [first] : children.slice(0, 1);
    return entered.flatMap((state) => (state.states?.length ? enter(state, named) : state.id));
  };
  return enter(definition, []);
}

/** Whether a flow has more to it than messages: data, values, actions, events or timers. */
export const hasApplication = (definition: Definition) =>
  Boolean(definition.data) ||
  allStates(definition).some(({ collect, entry, exit }) => collect || entry || exit) ||
  [definition, ...allStates(definition)].some(
    ({ on, after, to = [], always = [] }) => on || after || [...to, ...always].some((way) => way.do),
  );

/** The ways out of the given states. A state's own way hides an inherited one to the same target, unless it has a guard. */
export function waysFrom(definition: Definition, from: string[]): Transition[] {
  const ways = from.flatMap((id) => stateOf(definition, id)?.to ?? []);
  const ancestors = new Set(from.flatMap((id) => ancestry(definition, id).slice(1)));
  for (const { to = [] } of [...ancestors, definition]) {
    const hidden = new Set([...from, ...ways.filter((way) => !way.if).map((way) => way.target)]);
    ways.push(...to.filter((way) => !hidden.has(way.target)));
  }
  return ways;
}

/** The way to target, if it has criteria that replace the target's. */
export const ownWay = (definition: Definition, from: string[], target: string) =>
  waysFrom(definition, from).find((way) => way.target === target && way.when?.trim());

/** The part of the definition that holds the criteria for target, as it is offered in from. */
export function criteriaOf(definition: Definition, from: string[], target: string): Criteria | undefined {
  if (target === STAY) return definition.stay ?? {};
  return ownWay(definition, from, target) ?? stateOf(definition, target);
}

/** Writes the criteria where criteriaOf finds them. */
export async function saveCriteria(file: FlowFile, from: string[], target: string, criteria: Criteria) {
  const definition = structuredClone(file.definition);
  if (definition && target === STAY) definition.stay ??= {};
  const holder = definition && criteriaOf(definition, from, target);
  if (!holder) throw new Error(`The flow no longer has the state "${target}".`);
  Object.assign(holder, criteria);
  const saved = await put<FlowFile>(path`/flows/${file.name}`, { revision: file.revision, definition });
  queries.setQueryData(["flow", file.name], saved);
}

/** One example for each of the first few destinations. */
export function suggestions(definition: Definition, from: string[], most: number): string[] {
  const texts = waysFrom(definition, from).flatMap(
    (way) => way.examples?.[0] ?? criteriaOf(definition, from, way.target ?? STAY)?.examples?.[0] ?? [],
  );
  return [...new Set(texts)].slice(0, most);
}
