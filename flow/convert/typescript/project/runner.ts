// Takes a conversation's turns. Each call returns a new conversation, and leaves the one that it was given alone.
import type { Message, Models } from "./models.ts";
import { place, route } from "./route.ts";
import { Run, type Conversation, type Turn } from "./run.ts";
import { accept } from "./values.ts";
import { data, fields, lineage, root, stateOf, states, workflow, type Values } from "./workflow.ts";

export type { Conversation, Turn };
export type Outcome = { conversation: Conversation; turn: Turn };

const maxMessageBytes = 32 << 10;
const maxDataBytes = 256 << 10;
/** A conversation remembers as much as a hosted model takes in one question, with room to spare. */
const remembered = { messages: 100, bytes: 2 * maxMessageBytes };

const types = new Map(data.map(({ name, type }) => [name, type]));
for (const { name, type } of fields.values())
  types.set(name, type === "number" || type === "money" ? "number" : "text");

/** Begins a conversation. The turn holds its greeting and its first actions. */
export function begin(start: { state?: string; data?: Values; now?: number } = {}): Outcome {
  const undeclared = Object.keys(start.data ?? {}).find((name) => !types.has(name));
  if (undeclared !== undefined) throw new Error(`"${undeclared}" is not collected or declared`);
  const values: Values = {};
  for (const d of data) if (d.default) values[d.name] = d.type === "text" ? d.default : JSON.parse(d.default);
  merge(values, start.data);
  const blank = { state: [], history: {}, done: false, timers: [], steps: 0, stays: 0, messages: [] };
  const run = new Run({ version: 1, ...blank, values }, start.now ?? Date.now());
  run.entered(root);
  run.step({ start: stateOf(start.state ?? "").id });
  close(run, false);
  return outcome(run);
}

/** Takes a turn for the user's message. */
export async function send(models: Models, conversation: Conversation, text: string): Promise<Outcome> {
  const message = text.trim();
  if (!message || Buffer.byteLength(message) > maxMessageBytes) {
    throw new Error(`a message must be from 1 byte to ${maxMessageBytes >> 10} KB long`);
  }
  const run = resume(models, conversation);
  const last = conversation.messages.at(-1);
  hear(run.conversation, { role: "user", content: message });
  await route(run, models, message, last?.role === "assistant" ? last.content : "");
  return finish(run, models, true);
}

/** Takes a turn for the application's event, such as an action's result. Its data is kept only if a transition takes it. */
export async function signal(
  models: Models,
  conversation: Conversation,
  event: { name: string; data?: Values },
): Promise<Outcome> {
  if (!event.name.trim() || /^(xstate\.|\*$)/.test(event.name)) throw new Error(`"${event.name}" cannot name an event`);
  const run = resume(models, conversation);
  merge(run.conversation.values, event.data);
  run.turn.reason = "signalled";
  run.step({ event: event.name });
  return finish(run.tookAny ? run : resume(models, conversation), models, false);
}

/** Returns when `tick` next has something to do, in milliseconds, if ever. */
export const due = (conversation: Conversation): number | undefined => conversation.timers.at(0)?.due;

/** Fires the earliest timer, which must be due. Call it for each that is, before a message or an event. */
export async function tick(models: Models, conversation: Conversation): Promise<Outcome> {
  const run = resume(models, conversation);
  const timer = run.conversation.timers.shift();
  if (!timer || timer.due > run.now) throw new Error("no timer is due");
  const way = stateOf(timer.state).config.after?.[timer.delay]?.find((t) => run.allows(t));
  if (way) {
    run.turn.reason = "timed";
    run.step({ take: [way] });
  }
  return finish(run, models, false);
}

function resume(models: Models, conversation: Conversation): Run {
  if (conversation.version !== 1) throw new Error("the conversation is not of version 1");
  if (conversation.done) throw new Error(`the conversation has ended in "${conversation.state[0]}"; begin a new one`);
  const run = new Run(conversation, models.now?.() ?? Date.now());
  run.turn.reason = "ignored";
  return run;
}

/** Sets the declared keys of given in values. A null clears its name. */
function merge(values: Values, given: Values = {}): void {
  const text = JSON.stringify(given);
  if (Buffer.byteLength(text) > maxDataBytes) throw new Error(`data must be JSON of at most ${maxDataBytes >> 10} KB`);
  for (const [name, value] of Object.entries(JSON.parse(text) as Values)) {
    if (!types.has(name)) continue;
    const type = Array.isArray(value) ? "list" : (typeof value).replace("string", "text").replace("boolean", "bool");
    if (value === null) delete values[name];
    else if (type === types.get(name)) values[name] = accepted(name, value);
    else throw new Error(`"${name}" must be a ${types.get(name)}, not a ${type}`);
  }
}

/** Returns what the application supplied for a name. A value that is collected too must be one that some state could have collected. */
function accepted(name: string, value: unknown): unknown {
  const collectors = [...states.values()].flatMap((s) => s.collect ?? []).filter((field) => field.name === name);
  if (collectors.length === 0) return value;
  const form = collectors.map((field) => accept(workflow.patterns, field, value)).find((one) => one !== undefined);
  if (form === undefined) throw new Error(`"${name}" must be a valid ${collectors[0].type}, or null while it is unknown`);
  return form;
}

/** Ends the reply with the question for a missing value or, if a message led nowhere, the reply for staying. */
function close(run: Run, heard: boolean): void {
  const missing = run.awaited();
  if (missing && (heard || run.enteredAny)) {
    run.say(missing.ask || `What is the ${missing.name.replaceAll("_", " ")}?`);
  } else if (heard && !run.tookAny && run.turn.collected.length === 0) {
    const around = run.leaves.flatMap(lineage);
    run.say(around.find((s) => s.stay?.reply)?.stay?.reply ?? around.find((s) => s.reply)?.reply);
  }
}

async function finish(run: Run, models: Models, heard: boolean): Promise<Outcome> {
  close(run, heard);
  const [{ turn, conversation }, { generate }] = [run, workflow];
  if (generate && models.write && (heard || turn.reply)) {
    const { id, label, when } = place(run);
    const instructions = [
      generate.instructions,
      `The conversation is now at this step: ${label || id}`,
      when && `That step applies when: ${when}`,
      turn.reply && `Convey this, in words that suit the conversation: ${turn.reply}`,
    ];
    const prompt = {
      model: generate.model,
      instructions: instructions.filter(Boolean).join("\n\n"),
      messages: conversation.messages,
    };
    turn.reply = (await models.write(prompt)).trim();
    if (!turn.reply) throw new Error("the generated reply is blank");
  }
  return outcome(run);
}

function outcome({ conversation, turn }: Run): Outcome {
  if (turn.reply) hear(conversation, { role: "assistant", content: turn.reply });
  if (conversation.done) conversation.timers = [];
  return { conversation, turn: { ...turn, state: [...conversation.state] } };
}

function hear({ messages }: Conversation, message: Message): void {
  messages.push(message);
  const bytes = (): number => messages.reduce((sum, { content }) => sum + Buffer.byteLength(content), 0);
  while (messages.length > remembered.messages || (messages.length > 1 && bytes() > remembered.bytes)) messages.shift();
}
