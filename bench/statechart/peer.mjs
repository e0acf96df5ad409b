// Times XState's production build. Reads {machine, events, steps} and prints {nanoseconds, actions}.
import { text } from "node:stream/consumers";
import { createActor, createMachine } from "xstate";

const { machine, events, steps } = JSON.parse(await text(process.stdin));
let actions = 0;
const logic = createMachine(JSON.parse(machine), { actions: { count: () => actions++ } });
const messages = events.map((type) => ({ type }));

function round() {
  const actor = createActor(logic).start();
  actions = 0;
  const start = process.hrtime.bigint();
  for (let i = 0; i < steps; i++) actor.send(messages[i % messages.length]);
  return { nanoseconds: Number(process.hrtime.bigint() - start), actions };
}

round(); // warms the compiler up
console.log(JSON.stringify(round()));
