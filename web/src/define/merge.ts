import { replaceEqualDeep } from "@tanstack/react-query";
import type { Definition, Source } from "../api/types";
import { withoutOrigins } from "./edits";

export const equal = (a: unknown, b: unknown) => replaceEqualDeep(a, b) === a;

type Fields = Record<string, unknown>;
const isFields = (value: unknown): value is Fields => typeof value === "object" && !!value && !Array.isArray(value);

/** A flow or state with its children by id, so that each is combined on its own. */
type Keyed = Omit<Source, "states"> & { states: Record<string, Keyed> };

// The space keeps an id such as "2" in its place, and one such as "constructor" from meaning anything.
const keyed = ({ states = [], ...rest }: Source): Keyed => ({
  ...rest,
  states: Object.fromEntries(states.map((state) => [` ${state.id}`, keyed(state)])),
});

function listed({ states, ...rest }: Keyed): Source {
  const children = Object.values(states).map(listed) as Definition["states"];
  return children.length ? { ...rest, states: children } : rest;
}

/** Combines two edits of one flow, field by field. Clashes names the fields that both changed, each in its own way. */
export function merge(base: Definition, mine: Definition, theirs: Definition) {
  const clashes: string[] = [];
  function combine(base: unknown, mine: unknown, theirs: unknown, place: string[]): unknown {
    if (equal(base, mine) || equal(mine, theirs)) return theirs;
    if (equal(base, theirs)) return mine;
    if (!isFields(base) || !isFields(mine) || !isFields(theirs)) {
      clashes.push(place.join(" › "));
      return mine;
    }
    const fields = Object.keys({ ...theirs, ...mine }).map((key) => [
      key,
      combine(base[key], mine[key], theirs[key], [...place, key.trim()]),
    ]);
    return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
  }

  const both = combine(keyed(withoutOrigins(base)), keyed(mine), keyed(theirs), []) as Keyed;
  return { merged: listed(both) as Definition, clashes };
}
