// Where in a flow's definition the criteria of a turn's options come from.
import { path, put } from "../api/client";
import { queries } from "../api/queries";
import type { Definition, FlowFile, State, Transition } from "../api/types";

/** Stands for staying where a state's id is expected, as it does in the API. */
export const STAY = "";

export interface Criteria {
  when?: string;
  examples?: string[];
}

export const findState = (definition: Definition, id: string): State | undefined =>
  definition.states.find((state) => state.id === id);

/** The ways out of the given states. A state's own way hides a flow-wide one to the same target. */
export function waysFrom(definition: Definition, from: string[]): Transition[] {
  const own = from.flatMap((id) => findState(definition, id)?.to ?? []);
  const hidden = new Set([...from, ...own.map((way) => way.target)]);
  return [...own, ...(definition.to ?? []).filter((way) => !hidden.has(way.target))];
}

/** The way to target, if it has criteria that replace the target's. */
export const ownWay = (definition: Definition, from: string[], target: string) =>
  waysFrom(definition, from).find((way) => way.target === target && way.when?.trim());

/** The part of the definition that holds the criteria for target, as it is offered in from. */
export function criteriaOf(definition: Definition, from: string[], target: string): Criteria | undefined {
  if (target === STAY) return definition.stay ?? {};
  return ownWay(definition, from, target) ?? findState(definition, target);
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
    (way) => way.examples?.[0] ?? criteriaOf(definition, from, way.target)?.examples?.[0] ?? [],
  );
  return [...new Set(texts)].slice(0, most);
}
