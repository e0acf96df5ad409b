import type { Definition, Source, State, Transition } from "../api/types";

/** Stands for the flow itself where a state's id is expected: the source of what every state has. No state is called this. */
export const ANY = "";

/** The lists of transitions that a state or the flow may have. */
export const LISTS = ["to", "on", "always", "after"] as const;
export type List = (typeof LISTS)[number];

/** Finds a transition, or a hand-off, in a flow. */
export interface WayPlace {
  from: string;
  list: List | "handoff";
  index: number;
}

/** A transition or a hand-off, as it is drawn. */
export interface Way extends WayPlace {
  /** What turns and reports call it. */
  name: string;
  /** Its target or, if it has none, its source. */
  to: string;
  also: string[];
  label: string;
}

/** Lists every state inside a flow or a state, however deep, each before its children. History states are among them. */
export const allStates = ({ states = [] }: Source): State[] => states.flatMap((state) => [state, ...allStates(state)]);

export const stateOf = (flow: Definition, id: string) => allStates(flow).find((state) => state.id === id);

/** Maps each state's id to its parent's, which at the top is ANY. */
export const parentsOf = (flow: Definition) =>
  new Map(
    [{ ...flow, id: ANY }, ...allStates(flow)].flatMap(({ id, states = [] }) => states.map((child) => [child.id, id])),
  );

/** Lists a state and then its ancestors, the nearest first. */
export function lineage(parents: ReadonlyMap<string, string>, id: string): string[] {
  const line: string[] = [];
  for (let at: string | undefined = id; at; at = parents.get(at)) line.push(at);
  return line;
}

/** The state that is entered with a flow or a state. */
export const initialOf = ({ initial, states = [] }: Source) =>
  initial || (states.find(({ history }) => !history)?.id ?? ANY);

/** Says what sets a transition off, as its name does. */
const triggerOf = (list: List, { event = [], delay = "" }: Transition) =>
  ({ to: "", on: `on ${event.join(" ")}`, always: "always", after: `after ${delay}` })[list];

/** Says when a transition is taken: its event or delay, and its guard. */
export const labelOf = (list: List, transition: Transition) =>
  [list === "on" ? transition.event?.join(", ") : triggerOf(list, transition), transition.if && `[${transition.if}]`]
    .filter(Boolean)
    .join(" ");

export function waysOf(flow: Definition): Way[] {
  const seen = new Map<string, number>();
  function way(place: WayPlace, { target, also = [] }: Transition, trigger: string, label: string): Way {
    const to = target || place.from;
    const name = `${place.from || "*"}->${to || "*"}${trigger && ` (${trigger})`}`;
    const repeat = (seen.get(name) ?? 0) + 1;
    seen.set(name, repeat);
    return { ...place, name: repeat > 1 ? `${name} #${repeat}` : name, to, also, label };
  }
  return [{ ...flow, id: ANY }, ...allStates(flow)].flatMap((source) => {
    const { id: from, stay: { handoff } = {} } = source;
    const ways = LISTS.flatMap((list) =>
      (source[list] ?? []).map((t, index) => way({ from, list, index }, t, triggerOf(list, t), labelOf(list, t))),
    );
    if (handoff) ways.push(way({ from, list: "handoff", index: 0 }, handoff, "hand-off", `after ${handoff.after}`));
    return ways;
  });
}
