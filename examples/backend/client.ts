// Holds a conversation with the flow in orders.yaml over HTTP, and looks up the orders that it asks for.
// It reads the customer's messages from standard input, one to a line.
//
//   export TURNOUT_APP_TOKEN=a-long-secret-of-your-own
//   turnout serve examples &
//   node examples/backend/client.ts        # before Node 22.18, compile it with tsc first

/// <reference types="node" />
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const server = process.env.TURNOUT_URL ?? "http://localhost:7420";
const authorization = `Bearer ${process.env.TURNOUT_APP_TOKEN}`;

type Action = { id: string; name: string; args: Record<string, unknown> };
type Outcome = { reply: string; actions?: Action[]; done: boolean };
type Turn = Outcome & { number: number; message: string; event?: FlowEvent };
type FlowEvent = { name: string; data?: Record<string, unknown> };

/** Stands in for your database of orders. */
const totals = new Map<unknown, number>([
  ["B-1042", 30],
  ["B-2077", 480],
]);

/** Does one action, and returns the event that tells the flow how it went. */
function perform({ name, args }: Action): FlowEvent {
  if (name !== "find_order") {
    console.log(`[${name} ${JSON.stringify(args)}]`); // a shop would do the work here
    return { name: `done.${name}` };
  }
  const total = totals.get(args.id);
  return total === undefined ? { name: "error.find_order" } : { name: "done.find_order", data: { order: { total } } };
}

/** A request that is sent again with the same key is applied once. */
async function post<T>(path: string, body: unknown, key: string = crypto.randomUUID()): Promise<T> {
  const response = await fetch(server + path, {
    method: "POST",
    headers: { authorization, "content-type": "application/json", "idempotency-key": key },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
  return (await response.json()) as T;
}

const started = await post<Outcome & { id: string }>("/api/flows/orders/conversations", { data: { vip: false } });
const conversation = `/api/conversations/${started.id}`;
const ended = new AbortController();

/** Shows a reply and does its actions, whose results are turns too. */
async function handle({ reply, actions, done }: Outcome): Promise<void> {
  if (reply) console.log(reply);
  if (done) ended.abort();
  for (const action of actions ?? []) {
    const event = perform(action);
    if (!ended.signal.aborted) await handle(await post<Turn>(`${conversation}/events`, event, action.id));
  }
}

/** Handles the turns that answer no request, and resumes where it was if the connection breaks. */
async function followTimers(signal: AbortSignal): Promise<void> {
  for (let last = 0; !signal.aborted; await sleep(1000, null, { signal }).catch(() => {})) {
    try {
      const response = await fetch(`${server}${conversation}/stream?after=${last}`, {
        headers: { authorization },
        signal,
      });
      if (!response.ok) throw new Error(await response.text());
      let rest = "";
      for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
        const lines = (rest + text).split("\n");
        rest = lines.pop() ?? "";
        for (const line of lines.filter((line) => line.startsWith("data: "))) {
          const turn = JSON.parse(line.slice("data: ".length)) as Turn;
          if (!turn.message && !turn.event) await handle(turn);
          last = turn.number;
        }
      }
    } catch (error) {
      if (!signal.aborted) console.error(`the stream broke, and will be resumed: ${error}`);
    }
  }
}

await handle(started);
void followTimers(ended.signal);
for await (const text of createInterface({ input: process.stdin, signal: ended.signal })) {
  if (text.trim() && !ended.signal.aborted) await handle(await post<Turn>(`${conversation}/messages`, { text }));
}
ended.abort();
