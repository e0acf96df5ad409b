import type { Definition } from "../api/types";

/** Stands for the flow itself where a state's id is expected: the source of what every state has. No state is called this. */
export const ANY = "";

/** A transition or a hand-off. */
export interface Way {
  from: string;
  to: string;
  /** For a hand-off, the number of stays in a row. */
  after?: number;
}

export const initialOf = ({ initial, states }: Definition) => initial || (states[0]?.id ?? ANY);

export function waysOf({ to, stay, states }: Definition): Way[] {
  return [{ id: ANY, to, stay }, ...states].flatMap(({ id: from, to = [], stay: { handoff } = {} }) => [
    ...to.map(({ target }) => ({ from, to: target })),
    ...(handoff ? [{ from, to: handoff.target, after: handoff.after }] : []),
  ]);
}

/** Names a way as turns and reports do. */
export const wayName = ({ from, to, after }: Way) => `${from || "*"}->${to}${after === undefined ? "" : " (hand-off)"}`;
