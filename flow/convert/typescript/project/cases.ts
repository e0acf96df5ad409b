// Plays a case as its user, its application and its clock, and checks each step.
import { isDeepStrictEqual } from "node:util";
import type { Models } from "./models.ts";
import { begin, due, send, signal, tick, type Outcome } from "./runner.ts";
import { inside, load, type Values } from "./workflow.ts";

type Event = { name: string; data?: Values };

interface Step {
  say?: string;
  event?: string;
  data?: Values;
  wait?: string;
  state?: string[];
  moved?: boolean;
  values?: Values;
  actions?: string[];
  reply_contains?: string[];
  reply_excludes?: string[];
  reply_matches?: string;
}

export interface Case {
  name: string;
  start?: string;
  data?: Values;
  now?: string;
  stubs?: { action: string; event?: string; data?: Values }[];
  turns: Step[];
}

/** A step's turn, joined with those of the stubs and timers that followed it. */
type Played = { state: string[]; moved: boolean; reply: string; actions: string[]; values: Values };
type Result = { name: string; turns: Played[]; failures: string[]; error?: string };

const file = load<{ version: 1; now: string; cases: Case[] }>("cases.json");
export const { cases } = file;

/** This many stubs and timers after one step count as a loop. */
const maxFollowUps = 1000;
const units: Record<string, number> = { h: 3_600_000, m: 60_000, s: 1000, ms: 1, us: 1e-3, µs: 1e-3, ns: 1e-6 };

function milliseconds(delay: string): number {
  const parts = [...delay.matchAll(/([\d.]+)(ms|us|µs|ns|h|m|s)|^0$/g)];
  if (parts.map(([part]) => part).join("") !== delay)
    throw new Error(`"${delay}" is not a delay; write it like 30s or 1h30m`);
  return parts.reduce((sum, [, n = 0, unit = "s"]) => sum + Number(n) * units[unit], 0);
}

/** Returns the time at which a case begins, and its minutes ahead of UTC. */
export function clock({ now = file.now }: Case): { start: number; utcOffset: number } {
  const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d):(\d\d)$/.exec(now) ?? [];
  return { start: Date.parse(now), utcOffset: (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) };
}

/** Returns a stand-in for the application. Several stubs for one action answer in order, and the last repeats. */
export function backend(c: Case): (action: { name: string }) => Event[] {
  const stubs = [...(c.stubs ?? [])];
  return ({ name }) => {
    const [stub, next] = stubs.filter(({ action }) => action === name);
    if (next) stubs.splice(stubs.indexOf(stub), 1);
    return stub ? [{ name: stub.event ?? `done.${name}`, data: stub.data }] : [];
  };
}

export async function play(given: Models, c: Case): Promise<Result> {
  const result: Result = { name: c.name, turns: [], failures: [] };
  const { start, utcOffset } = clock(c);
  let now = start;
  const models = { ...given, now: () => now, utcOffset };
  const answer = backend(c);

  try {
    const opening = begin({ state: c.start, data: c.data, now });
    let { conversation } = opening;
    const follow = async (next: Outcome | undefined, until: number): Promise<Played> => {
      const [turns, events]: [Outcome["turn"][], Event[]] = [[], []];
      for (; ; next = undefined) {
        if (!next) {
          const [event, at] = [events.shift(), due(conversation) ?? Infinity];
          if (conversation.done || (!event && at > until)) break;
          if (!event) now = at;
          next = await (event ? signal(models, conversation, event) : tick(models, conversation));
        }
        conversation = next.conversation;
        events.push(...next.turn.actions.flatMap(answer));
        if (turns.push(next.turn) > maxFollowUps) throw new Error("stubs or timers follow each other without end");
      }
      now = until;
      return {
        state: conversation.state,
        moved: turns.some((turn) => turn.moved),
        reply: turns.reduce((said, turn) => `${said} ${turn.reply}`.trim(), ""),
        actions: turns.flatMap((turn) => turn.actions.map(({ name }) => name)),
        values: conversation.values,
      };
    };

    await follow(opening, now);
    for (const [i, step] of c.turns.entries()) {
      if (conversation.done) {
        result.failures.push(`turn ${i + 1}: the conversation had already ended in ${conversation.state.join(" + ")}`);
        break;
      }
      conversation = JSON.parse(JSON.stringify(conversation)); // as an application would store it
      let first: Outcome | undefined;
      if (step.event) first = await signal(models, conversation, { name: step.event, data: step.data });
      else if (!step.wait) first = await send(models, conversation, step.say ?? "");
      const played = await follow(first, now + milliseconds(step.wait ?? ""));
      result.turns.push(played);
      result.failures.push(...failures(step, played).map((failure) => `turn ${i + 1}: ${failure}`));
    }
  } catch (error) {
    result.error = error instanceof Error ? error.message : String(error);
  }
  return result;
}

function failures(step: Step, played: Played): string[] {
  const found: string[] = [];
  const expect = (what: string, want: unknown, got: unknown, holds = isDeepStrictEqual(want, got)): void => {
    if (!holds) found.push(`expected ${what} ${JSON.stringify(want)}, but got ${JSON.stringify(got)}`);
  };
  const { reply } = played;
  const says = (text: string): boolean => reply.toLowerCase().includes(text.toLowerCase());
  if (step.state)
    expect(
      "the state",
      step.state,
      played.state,
      [step.state].flat().every((id) => inside(played.state, id)),
    );
  if (step.moved !== undefined) expect("moved to be", step.moved, played.moved);
  if (step.actions) expect("the actions", step.actions, played.actions);
  for (const [name, value] of Object.entries(step.values ?? {}))
    expect(`${name} to be`, value, played.values[name] ?? null);
  for (const text of [step.reply_contains ?? []].flat()) expect("a reply with", text, reply, says(text));
  for (const text of [step.reply_excludes ?? []].flat()) expect("a reply without", text, reply, !says(text));
  if (step.reply_matches) {
    const [, flags = "", pattern] = /^(?:\(\?([ims]+)\))?(.*)$/s.exec(step.reply_matches) ?? [];
    const unicode = pattern.includes("\\p{") ? "u" : "";
    expect("a reply that matches", step.reply_matches, reply, new RegExp(pattern, flags + unicode).test(reply));
  }
  return found;
}
