// One turn in the making: what is said, called and timed while the chart moves.
import { Environment } from "@marcbachmann/cel-js";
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
    return !t.guard?.params || this.evaluate(t.guard.params.expr) === true;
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

  /** Returns an expression's value as JSON, or null if it needs something unknown. */
  private evaluate(source: string): unknown {
    const { values } = this.conversation;
    const expression = cel.parse(source);
    try {
      const value: unknown = expression({
        ...values,
        known: Object.keys(values).sort(),
        active: this.active.map((s) => s.id),
      });
      return JSON.parse(JSON.stringify(value, (_, part: unknown) => (typeof part === "bigint" ? Number(part) : part)));
    } catch (error) {
      // A function that Turnout's CEL has and this one lacks must not pass for a false guard.
      const { valid, error: unsupported } = expression.check();
      if (valid) return null;
      throw new Error(`cannot work out "${source}": ${unsupported?.message}`, { cause: error });
    }
  }
}
