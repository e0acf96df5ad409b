// One turn in the making: what is said, called and timed while the chart moves.
import { Environment, EvaluationError } from "@marcbachmann/cel-js";
import { raiseAction, step, type Host, type Place, type Stimulus } from "./chart.ts";
import type { Message } from "./models.ts";
import { show, type Field } from "./values.ts";
import { data, fields, lineage, root, stateOf, states } from "./workflow.ts";
import type { Named, State, Transition, Values } from "./workflow.ts";

/** All that the next turn needs. It is plain JSON. */
export interface Conversation extends Place {
  version: 1;
  done: boolean;
  /** Collected values and the application's data. */
  values: Values;
  /** Running delays, earliest first. Times are in milliseconds. */
  timers: { state: string; delay: string; due: number }[];
  steps: number;
  /** Messages since the last move. */
  stays: number;
  messages: Message[];
}

export interface Turn {
  reason:
    | "started"
    | "moved"
    | "stayed"
    | "unsure"
    | "abstained"
    | "handed_off"
    | "collected"
    | "signalled"
    | "ignored"
    | "timed";
  /** The active leaves after the turn. */
  state: string[];
  moved: boolean;
  reply: string;
  /** What the application should do, in order. */
  actions: { id: string; name: string; args: Values }[];
  /** The names of the values that the message set. */
  collected: string[];
  /** The model's pick, whether or not it was followed. */
  choice?: string;
  confidence?: number;
}

const cel = new Environment({ unlistedVariablesAreDyn: true, homogeneousAggregateLiterals: false });
cel.registerOperator("double == int", (a: number, b: bigint) => a === Number(b)); // as Turnout allows
const order = new Map([...states.values()].map((state, i) => [state, i]));

export class Run implements Host {
  readonly conversation: Conversation;
  readonly turn: Turn = { reason: "started", state: [], moved: false, reply: "", actions: [], collected: [] };
  readonly now: number;
  tookAny = false;
  enteredAny = false;
  private readonly within: Set<State>;

  constructor(conversation: Conversation, now: number) {
    this.conversation = { ...structuredClone(conversation), steps: conversation.steps + 1 };
    this.now = now;
    this.within = new Set(conversation.state.map(stateOf).flatMap(lineage));
  }

  /** The active states, parents first. */
  get active(): State[] {
    return [...this.within].filter((s) => s !== root).sort((a, b) => (order.get(a) ?? 0) - (order.get(b) ?? 0));
  }

  get leaves(): State[] {
    return this.conversation.state.map(stateOf);
  }

  step(stimulus: Stimulus): void {
    Object.assign(this.conversation, step(this.conversation, stimulus, this));
    this.leaves.forEach((leaf) => this.within.add(leaf)); // the end leaves the final state too
    if (this.turn.moved) this.conversation.stays = 0;
  }

  allows(t: Transition): boolean {
    if (!t.guard?.params) return true;
    const allowed = this.evaluate(t.guard.params.expr) ?? false;
    if (typeof allowed !== "boolean") throw new Error(`"${t.guard.params.expr}" is not true or false; compare it with something`);
    return allowed;
  }

  exited(state: State): void {
    this.call(state.config.exit);
    this.conversation.timers = this.conversation.timers.filter((timer) => timer.state !== state.id);
    this.within.delete(state);
  }

  took(t: Transition): void {
    this.tookAny = true;
    this.turn.moved ||= t.target !== undefined;
    this.say(t.meta.turnout.reply);
    this.call(t.actions);
    for (const name of t.meta.turnout.forget ?? []) delete this.conversation.values[name];
  }

  entered(state: State): void {
    this.enteredAny = true;
    this.within.add(state);
    if (!this.lacking(state)) this.say(state.reply);
    this.call(state.config.entry);
    for (const delay of Object.keys(state.config.after ?? {})) {
      this.conversation.timers.push({ state: state.id, delay, due: this.now + Number(delay) });
    }
    this.conversation.timers.sort((a, b) => a.due - b.due);
  }

  /** Returns the first of a state's own values that is not known. */
  lacking(state: State): Field | undefined {
    return state.collect?.find((field) => !Object.hasOwn(this.conversation.values, field.name));
  }

  /** Returns the value to ask for next. */
  awaited(): Field | undefined {
    return this.active.map((state) => this.lacking(state)).find(Boolean);
  }

  /** Adds a reply to the turn's, with its blanks filled in. */
  say(reply = ""): void {
    const fill = (_: string, source: string): string => {
      const [value, field] = [this.evaluate(source), fields.get(source.trim())];
      if (value === null) return "";
      if (field) return show(field, value);
      return typeof value === "string" ? value : JSON.stringify(value);
    };
    const text = data.length + fields.size > 0 ? reply.replace(/\{\{(.*?)\}\}/gs, fill) : reply;
    this.turn.reply = [this.turn.reply, text].filter(Boolean).join(" ");
  }

  private call(actions: Named[] = []): void {
    for (const { type, params = {} } of actions.filter((action) => action.type !== raiseAction)) {
      const args = Object.fromEntries(Object.entries(params).map(([name, source]) => [name, this.evaluate(source)]));
      this.turn.actions.push({ id: `${this.conversation.steps}.${this.turn.actions.length + 1}`, name: type, args });
    }
  }

  /** Returns an expression's value as JSON, or null if it needs something that is unknown or null. Any other fault is thrown. */
  private evaluate(source: string): unknown {
    const { values } = this.conversation;
    const variables = { ...values, known: Object.keys(values).sort(), active: this.active.map((s) => s.id) };
    try {
      return workOut(source, variables);
    } catch {
      // CEL has the same error for a null as for a wrong type, so see whether it stays without the nulls.
      workOut(source, withoutNulls(variables) as Values);
      return null;
    }
  }
}

/** The codes of errors for a name, key or item that is not there. */
const missing = ["unknown_variable", "no_such_key", "index_out_of_bounds"];

function workOut(source: string, variables: Values): unknown {
  const expression = cel.parse(source);
  try {
    return JSON.parse(JSON.stringify(expression(variables), (_, part: unknown) => exact(part)));
  } catch (error) {
    // A function that Turnout's CEL has and this one lacks must not pass for a false guard.
    const { valid, error: unsupported } = expression.check();
    if (valid && error instanceof EvaluationError && missing.includes(error.code)) return null;
    throw new Error(`cannot work out "${source}": ${(unsupported ?? (error as Error)).message}`, { cause: error });
  }
}

/** Refuses a number that JSON cannot hold, or that may not be the one the application sent. */
function exact(part: unknown): unknown {
  if (typeof part !== "number" && typeof part !== "bigint") return part;
  if (Math.abs(Number(part)) <= Number.MAX_SAFE_INTEGER) return Number(part);
  throw new Error(`${part} is no exact number; supply a long id as text, and guard against dividing by 0`);
}

function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.filter((part) => part !== null).map(withoutNulls);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).filter(([, part]) => part !== null).map(([key, part]) => [key, withoutNulls(part)]));
}
