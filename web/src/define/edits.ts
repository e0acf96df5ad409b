// The changes that can be made to a flow. Each returns a new definition that shares all it can with the old.
import type { Case, Definition, State, Stay, Transition } from "../api/types";
import type { Positions } from "../graph/layout";
import { ANY, initialOf, type Way } from "../graph/ways";

/** A state that is being edited. Its origin tells it from the others through renames, and is never saved. */
export interface DraftState extends State {
  origin?: string;
}

/** What a state and the flow itself have in common. */
export interface Source {
  to?: Transition[];
  stay?: Stay;
}

const MAX_ID_BYTES = 200;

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

export const stateOf = (flow: Definition, id: string) => flow.states.find((state) => state.id === id);
export const sourceOf = (flow: Definition, id: string): Source | undefined => (id === ANY ? flow : stateOf(flow, id));

export const patchState = (flow: Definition, id: string, patch: Partial<DraftState>): Definition => ({
  ...flow,
  states: flow.states.map((state) => (state.id === id ? patched<DraftState>(state, patch) : state)),
});

function patchSource(flow: Definition, id: string, change: (source: Source) => Source): Definition {
  const patch = change(sourceOf(flow, id) ?? {});
  return id === ANY ? patched<Definition>(flow, patch) : patchState(flow, id, patch);
}

export const patchStay = (flow: Definition, id: string, patch: Stay) =>
  patchSource(flow, id, ({ stay = {} }) => ({ stay: patched(stay, patch) }));

export const patchTransition = (flow: Definition, way: Way, patch: Partial<Transition>) =>
  patchSource(flow, way.from, ({ to }) => ({ to: to?.map((t) => (t.target === way.to ? patched(t, patch) : t)) }));

export const connect = (flow: Definition, from: string, target: string) =>
  patchSource(flow, from, ({ to = [] }) => ({ to: to.some((t) => t.target === target) ? to : [...to, { target }] }));

export const disconnect = (flow: Definition, way: Way) =>
  way.after === undefined
    ? patchSource(flow, way.from, ({ to }) => ({ to: to?.filter(({ target }) => target !== way.to) }))
    : patchStay(flow, way.from, { handoff: undefined });

/** Makes a state final, which leads nowhere, or not. */
export const setFinal = (flow: Definition, id: string, final: boolean) =>
  patchState(patchStay(flow, id, { handoff: undefined }), id, { final, to: undefined });

export function addState(flow: Definition, state: State): Definition {
  const added: DraftState = { ...state, origin: `\n${Math.random()}` }; // no id holds a line break
  return { ...flow, states: [...flow.states, added] };
}

/** Points every way into a state at another or, with none, removes them. */
function redirect(flow: Definition, id: string, target?: string): Definition {
  function mend<T extends Source>(source: T): T {
    const { to = [], stay = {} } = source;
    const { handoff } = stay;
    const patch: Source = {};
    if (to.some((t) => t.target === id)) {
      patch.to = to.flatMap((t) => (t.target !== id ? t : target ? { ...t, target } : []));
    }
    if (handoff?.target === id) patch.stay = patched(stay, { handoff: target ? { ...handoff, target } : undefined });
    return isEmpty(patch) ? source : patched(source, patch as Partial<T>);
  }
  return { ...mend(flow), states: flow.states.map(mend) };
}

export const removeState = (flow: Definition, id: string) =>
  redirect({ ...flow, states: flow.states.filter((state) => state.id !== id) }, id);

const originOf = ({ id, origin }: DraftState) => origin ?? id;

export function renameState(flow: Definition, id: string, next: string): Definition {
  const origin = originOf(stateOf(flow, id) ?? { id });
  const renamed = patchState(redirect(flow, id, next), id, { id: next, origin: origin === next ? undefined : origin });
  return flow.initial === id ? { ...renamed, initial: next } : renamed;
}

/** Maps the old id of each state that was renamed between two versions to its new one. */
export function renamesBetween(before: Definition, after: Definition): Map<string, string> {
  const now = new Map(after.states.map((state) => [originOf(state), state.id]));
  const pairs = before.states.map((state) => [state.id, now.get(originOf(state)) ?? state.id] as const);
  return new Map(pairs.filter(([old, next]) => old !== next));
}

/** Returns a flow as the server takes it. */
export const withoutOrigins = (flow: Definition): Definition => ({
  ...flow,
  states: flow.states.map((state) => patched<DraftState>(state, { origin: undefined })),
});

export const moveStates = (flow: Definition, positions: Positions): Definition => ({
  ...flow,
  states: flow.states.map((state) => patched(state, { position: positions.get(state.id) })),
});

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

/** Says why a state cannot be deleted, if it cannot. */
export function deleteProblem(flow: Definition, id: string, cases: Case[], renames: Map<string, string>) {
  if (id === initialOf(flow)) return `Conversations start in “${id}”. Make another state the start first.`;
  const [first, ...others] = cases.filter((c) => statesIn(c).some((state) => (renames.get(state) ?? state) === id));
  if (!first) return undefined;
  const who = others.length ? `and ${others.length} more expect` : "expects";
  return `The case “${first.name}” ${who} “${id}”. Change that on the Test tab first.`;
}
