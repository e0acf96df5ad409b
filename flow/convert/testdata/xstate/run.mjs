// Runs exported machines on XState. Reads [{machine, events}] and prints, for each,
// a line for the start and for every event: the active leaves, then the actions run.
import { text } from "node:stream/consumers";
import { and, createActor, createMachine, raise, stateIn } from "xstate";

// Fires timers in order, each at its own time.
function virtualClock() {
  let now = 0;
  const timers = new Set();
  return {
    setTimeout(fire, delay) {
      const timer = { fire, due: now + delay };
      timers.add(timer);
      return timer;
    },
    clearTimeout: (timer) => timers.delete(timer),
    wait(span) {
      const end = now + span;
      for (let next; (next = [...timers].sort((a, b) => a.due - b.due)[0])?.due <= end; ) {
        timers.delete(next);
        now = next.due;
        next.fire();
      }
      now = end;
    },
  };
}

// The charts' guards are true, false or `"id" in active`.
function cel(args, { expr, signal }) {
  if (signal && /^(pick|handoff|xstate\.after)\./.test(args.event.type)) return false;
  return expr === "true";
}

function run({ machine, events }) {
  let log = [];
  const config = JSON.parse(machine, (key, value) => {
    if (key === "guard") {
      const id = /^"(.*)" in active$/.exec(value.params.expr)?.[1];
      if (!id) return value;
      const active = stateIn("#" + id.replaceAll(".", "\\."));
      return and([{ type: "cel", params: { ...value.params, expr: "true" } }, active]);
    }
    if (!["entry", "exit", "actions"].includes(key)) return value;
    return value.map(({ type, params }) => (type === "xstate.raise" ? raise({ type: params.event }) : () => log.push(type)));
  });
  const clock = virtualClock();
  const actor = createActor(createMachine(config, { guards: { cel } }), { clock }).start();
  const line = () => {
    const leaves = actor.getSnapshot()._nodes.filter((node) => Object.keys(node.states).length === 0);
    const seen = `${leaves.map((node) => node.id).sort().join(" ")}: ${log.join(" ")}`;
    log = [];
    return seen;
  };
  return [line(), ...events.map((type) => {
    if (type.startsWith("+")) clock.wait(parseInt(type));
    else actor.send({ type });
    return line();
  })];
}

console.log(JSON.stringify(JSON.parse(await text(process.stdin)).map(run)));
