// One conversation, as an application would hold it. It says the messages of the longest case.
// In your own code, take `models` from `live()` in models.ts, and run each action yourself.
import { backend, cases, clock } from "./cases.ts";
import { recorded, type Recording } from "./recorded.ts";
import { begin, send, signal, type Conversation, type Outcome } from "./runner.ts";
import { load } from "./workflow.ts";

const chats = cases.filter((c) => c.turns.every((step) => step.say));
const chat = chats.sort((a, b) => b.turns.length - a.turns.length).at(0) ?? { name: "", turns: [] };
const { start, utcOffset } = clock(chat);
const models = { ...recorded(load<Recording>("recorded.json")), now: () => start, utcOffset };
const perform = backend(chat);

/** Shows a turn, and answers its actions until none is left. */
async function handle({ conversation, turn }: Outcome): Promise<Conversation> {
  const results = [];
  for (;;) {
    console.log(`[${turn.state.join(" + ")}] ${turn.reply}`);
    results.push(...turn.actions.flatMap(perform));
    const result = results.shift();
    if (!result || conversation.done) return conversation;
    ({ conversation, turn } = await signal(models, conversation, result));
  }
}

let conversation = await handle(begin({ state: chat.start, data: chat.data, now: start }));
for (const { say = "" } of chat.turns) {
  if (conversation.done) break;
  console.log(`> ${say}`);
  conversation = await handle(await send(models, conversation, say));
}
