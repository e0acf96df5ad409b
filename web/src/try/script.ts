// How a conversation becomes a case.
import type { Case, Definition, Step, StoredTurn, Values } from "../api/types";
import { allStates } from "../graph/ways";
import { firstStates, ancestry } from "./criteria";
import { stateNames, timerOf } from "./outcome";

/** A turn, and the states that it should have reached. */
interface Judged {
  turn: StoredTurn;
  state: string[];
}

/** A case cannot jump, so it starts where the conversation was last moved by hand. */
export function sinceLastJump(turns: StoredTurn[]): StoredTurn[] {
  const start = turns.findLastIndex((turn, i) => stateNames(turn.from) !== stateNames(turns[i - 1]?.state ?? []));
  // A timer that took no transition left nothing to check.
  return turns.slice(start).filter((turn) => turn.message || turn.event || timerOf(turn));
}

/** Returns the case that replays judged, which are among all the turns of a conversation that was started with data. */
export function caseOf(definition: Definition, judged: Judged[], all: StoredTurn[], data?: Values): Case {
  const first = judged[0]?.turn;
  const known = all.find(({ number }) => number + 1 === first?.number)?.values ?? data ?? {};
  const supplied = Object.entries(known).filter(([key]) => definition.data?.some(({ name }) => name === key));
  const readsDates = allStates(definition).some(({ collect }) => collect?.some(({ type }) => type === "date"));
  return {
    start: first && startOf(definition, first),
    data: supplied.length > 0 ? Object.fromEntries(supplied) : undefined,
    now: readsDates ? first?.at : undefined, // so that "tomorrow" stays the day that it was
    turns: stepsOf(judged),
  };
}

/** The state that a case must name to meet its first turn, if the flow would not start there by itself. */
function startOf(definition: Definition, { from, number }: StoredTurn): string | undefined {
  const first = firstStates(definition);
  const entered = first.flatMap((id) => ancestry(definition, id));
  const movesOn = definition.always || entered.some(({ always, entry, final }) => always || entry || final);
  return number === 1 && movesOn ? undefined : from.find((id) => !first.includes(id));
}

/** On a case's clock only waits take time, so each is what remains of its timer's delay. */
function stepsOf(judged: Judged[]): Step[] {
  const steps: Step[] = [];
  const enteredAt = new Map<string, number>();
  let now = 0;
  for (const { turn, state } of judged) {
    const step: Step = { state, ...effects(turn, state) };
    const timer = timerOf(turn);
    if (turn.message) step.say = turn.message;
    else if (turn.event) Object.assign(step, { event: turn.event.name, data: turn.event.data });
    else if (timer) {
      const left = Math.max((enteredAt.get(timer.source) ?? 0) + milliseconds(timer.delay) - now, 0);
      now += left;
      step.wait = left === milliseconds(timer.delay) ? timer.delay : `${left / 1000}s`;
      // Timers that are due together fire in one wait.
      const last = steps.at(-1);
      if (left === 0 && last?.wait) {
        const actions = [...(last.actions ?? []), ...(step.actions ?? [])];
        Object.assign(step, { wait: steps.pop()?.wait, actions: actions.length > 0 ? actions : undefined });
      }
    }
    for (const id of turn.entered ?? []) enteredAt.set(id, now);
    steps.push(step);
  }
  return steps;
}

/** What a turn collected and called for is expected again, unless it should have gone elsewhere. */
function effects({ state, collected, values = {}, actions }: StoredTurn, expected: string[]): Step {
  if (stateNames(state) !== stateNames(expected)) return {};
  const kept = Object.entries(values).filter(([name]) => collected?.includes(name));
  return {
    values: kept.length > 0 ? Object.fromEntries(kept) : undefined,
    actions: actions?.length ? actions.map(({ name }) => name) : undefined,
  };
}

const units: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** Reads a delay such as "1h30m". */
const milliseconds = (delay: string) =>
  [...delay.matchAll(/([\d.]+)(ms|s|m|h)/g)].reduce((sum, [, n, unit = ""]) => sum + Number(n) * (units[unit] ?? 0), 0);
