// Every place where a flow names one of its states.
import { replaceEqualDeep } from "@tanstack/react-query";
import type { Action, Definition, Source, State, Transition } from "../api/types";
import { allStates, ANY, LISTS } from "../graph/ways";
import { mapStates, patched } from "./tree";

/** Gives a state's new id, or undefined if it is gone. */
type Rename = (id: string) => string | undefined;

/** The event that a state raises when it is done. */
const DONE = /^(done\.state\.)(.+?)((?:\.\*)?)$/;
/** The test, in CEL, that a state is active. */
const IN_ACTIVE = /("(?:[^"\\]|\\.)*"|'[^'\\]*')(\s*in\s+active\b)/g;

/** Writes text as a CEL string, with the quotation marks of another where it can. */
const quote = (text: string, like: string) =>
  like.startsWith("'") && !/['\\]/.test(text) ? `'${text}'` : JSON.stringify(text);

/** Renames the states that a flow names. A way to a state that is gone is removed; other mentions of it remain. */
export function redirect(flow: Definition, rename: Rename): Definition {
  const ids = (names: (string | undefined)[]) => names.flatMap((id) => (id && rename(id)) || []);
  const event = (name: string) => name.replace(DONE, (_, done, id: string, rest) => done + (rename(id) ?? id) + rest);
  const code = (text: string) =>
    text.replace(IN_ACTIVE, (whole, quoted: string, rest: string) => {
      const id = quoted.slice(1, -1).replace(/\\(["\\])/g, "$1");
      const next = rename(id) ?? id;
      return next === id ? whole : quote(next, quoted) + rest;
    });
  const reply = (text?: string) => text?.replace(/\{\{.*?\}\}/gs, code);
  const actions = (list?: Action[]) =>
    list?.map((action) =>
      patched(action, {
        raise: action.raise && event(action.raise),
        with: action.with?.map((argument) => ({ ...argument, value: code(argument.value) })),
      }),
    );

  function transition(t: Transition): Transition[] {
    const [target, ...also] = ids([t.target, ...(t.also ?? [])]);
    if (t.target && !target) return [];
    const texts = { event: t.event?.map(event), if: t.if && code(t.if), do: actions(t.do), reply: reply(t.reply) };
    return [patched(t, { target, also, ...texts })];
  }

  function shared(source: Source): Source {
    const [initial, ...initial_also] = ids([source.initial, ...(source.initial_also ?? [])]);
    const { stay = {} } = source;
    const target = stay.handoff && rename(stay.handoff.target);
    const handoff = stay.handoff && target ? { ...stay.handoff, target } : undefined;
    return {
      ...(source.initial ? { initial, initial_also } : { initial_also: ids(source.initial_also ?? []) }),
      ...Object.fromEntries(LISTS.map((list) => [list, source[list]?.flatMap(transition)])),
      stay: patched(stay, { handoff, reply: reply(stay.reply) }),
    };
  }

  const mended = mapStates(flow, (state) =>
    patched<State>(state, {
      ...shared(state),
      collect: state.collect?.map((field) => patched(field, { ask: reply(field.ask) })),
      reply: reply(state.reply),
      entry: actions(state.entry),
      exit: actions(state.exit),
    }),
  );
  return replaceEqualDeep(flow, patched<Definition>(mended, shared(flow)));
}

/** Finds the state, or ANY for the flow, that names one of the given states anywhere in its own fields. */
export function mentioner(flow: Definition, ids: string[]): string | undefined {
  return [{ ...flow, id: ANY }, ...allStates(flow)].find((source) => {
    let found = false;
    const alone = source.id === ANY ? { ...flow, states: [] } : { version: 0, states: [{ ...source, states: [] }] };
    redirect(alone, (id) => {
      found ||= ids.includes(id);
      return id;
    });
    return found;
  })?.id;
}
