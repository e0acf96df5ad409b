// XState decides which states a step leaves and enters, and tells a Host as it goes.
import { createMachine, enqueueActions, transition, type AnyStateNode, type StateValue } from "xstate";
import { lineage, root, stateOf, states } from "./workflow.ts";
import type { Named, State, StateConfig, Transition } from "./workflow.ts";

export interface Host {
  allows(t: Transition): boolean;
  exited(state: State): void;
  took(t: Transition): void;
  entered(state: State): void;
}

/** Where a conversation is: its active leaves, and what each history state remembers. */
export interface Place {
  state: string[];
  history: Record<string, string[]>;
}

/** What moves the chart: a start at a state ("" for the initial one), transitions to take together, or an event. */
export type Stimulus = { start: string } | { take: Transition[] } | { event: string };

export const raiseAction = "xstate.raise";
/** The chart waits in this state, which no workflow can name, until it is started. */
const unstarted = "\0";
const takeEvent = "xstate.take";
/** This many more steps than the chart has states count as an endless loop. */
const spareSteps = 1000;

type Context = { host?: Host };
type Event = { type: string; take?: Transition[] };
type Args = { context: Context; event: Event };

const eventOf = (name: string): Event => ({ type: /^done\.state(\.|$)/.test(name) ? `xstate.${name}` : name });

/** Tells the host in mid-step, so that the guards that follow see what it changed. */
const tell = (note: (host: Host) => void, actions: Named[] = []): unknown =>
  enqueueActions<Context, Event, undefined>(({ context, enqueue }) => {
    if (context.host) note(context.host);
    for (const { type, params } of actions) if (type === raiseAction && params) enqueue.raise(eventOf(params.event));
  });

function wire(config: StateConfig, state?: State): object {
  if (!state) return config;
  const when = (applies: (args: Args, t: Transition) => boolean | undefined) => (t: Transition) => ({
    target: t.target,
    reenter: t.reenter,
    guard: (args: Args) => applies(args, t) === true,
    actions: tell((host) => host.took(t), t.actions),
  });
  // Picks, hand-offs and timers share one event, so that regions move in the same step.
  const lists = Object.entries(config.on ?? {});
  const isEvent = ([t]: Transition[]): boolean => t.meta.turnout.list === "on";
  const taken = [
    ...lists.map(([, list]) => list).filter((list) => !isEvent(list)),
    ...Object.values(config.after ?? {}),
  ];
  const onEvent = when(({ context, event }, t) => !event.take && context.host?.allows(t));
  const children = Object.entries(config.states ?? {});
  return {
    ...config,
    after: undefined,
    entry: tell((host) => host.entered(state), config.entry),
    exit: tell((host) => host.exited(state), config.exit),
    always: config.always?.map(when(({ context }, t) => context.host?.allows(t))),
    on: Object.fromEntries([
      ...lists.filter(([, list]) => isEvent(list)).map(([name, list]) => [name, list.map(onEvent)]),
      [takeEvent, taken.flat().map(when(({ event }, t) => event.take?.includes(t)))],
    ]),
    states: Object.fromEntries(
      children.map(([key, child]) => [key, wire(child, child.id ? stateOf(child.id) : undefined)]),
    ),
  };
}

const escape = (name: string): string => name.replace(/[\\.]/g, "\\$&");
const starts = [...states.keys()].map((id) => [
  `start ${id}`,
  id ? `#${escape(id)}` : escape(root.config.initial ?? ""),
]);
const wired = wire(root.config, root) as { states: object };
const machine = createMachine({
  ...wired,
  context: {},
  initial: unstarted,
  states: { ...wired.states, [unstarted]: { on: Object.fromEntries(starts) } },
  options: { maxIterations: states.size + spareSteps },
});

const nodeOf = (state: State): AnyStateNode => (state.parent ? nodeOf(state.parent).states[state.key] : machine.root);

function valueOf(state: State, active: Set<State>): StateValue {
  return Object.fromEntries(state.children.filter((s) => active.has(s)).map((s) => [s.key, valueOf(s, active)]));
}

/** Runs the chart from a place until it comes to rest. */
export function step(place: Place, stimulus: Stimulus, host: Host): Place & { done: boolean } {
  const active = new Set(place.state.map(stateOf).flatMap(lineage));
  const remembered = Object.entries(place.history).map(([id, ids]) => [id, ids.map(stateOf).map(nodeOf)]);
  const before = machine.resolveState({
    value: "start" in stimulus ? unstarted : valueOf(root, active),
    historyValue: Object.fromEntries(remembered),
    context: { host },
  });
  const event =
    "take" in stimulus
      ? { type: takeEvent, take: stimulus.take }
      : eventOf("start" in stimulus ? `start ${stimulus.start}` : stimulus.event);
  // XState would go on to the eventless transitions even after an event that nothing takes.
  const ignored = "event" in stimulus && !before.can(event);
  const [after] = ignored ? [before] : transition(machine, before, event);

  const ids = (nodes: AnyStateNode[]): string[] => nodes.toSorted((a, b) => a.order - b.order).map((node) => node.id);
  const leaves = (nodes: AnyStateNode[]): string[] => ids(nodes).filter((id) => states.get(id)?.children.length === 0);
  const history = Object.entries(after.historyValue ?? {}).map(([id, nodes]) => [
    id,
    ids(nodes).filter((s) => states.has(s)),
  ]);
  return { state: leaves(after._nodes), history: Object.fromEntries(history), done: after.status === "done" };
}
