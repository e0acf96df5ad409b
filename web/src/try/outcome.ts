// What came of a turn, in words and numbers.
import type { Reason, Turn, Values } from "../api/types";
import { percent, type Tone } from "../ui";

export const stateNames = (states: string[]) => states.join(" + ");

export const reasons: Record<Reason, { label: string; tone: Tone }> = {
  moved: { label: "Moved", tone: "accent" },
  stayed: { label: "Stayed", tone: "neutral" },
  unsure: { label: "Unsure", tone: "warn" },
  abstained: { label: "Abstained", tone: "warn" },
  handed_off: { label: "Handed off", tone: "warn" },
  started: { label: "Started", tone: "neutral" },
  collected: { label: "Collected", tone: "accent" },
  signalled: { label: "Event", tone: "accent" },
  ignored: { label: "Ignored", tone: "warn" },
  timed: { label: "Timer", tone: "accent" },
};

/** Whether a pick settled the turn, and not a value, an event or a timer. */
const picked = (turn: Turn) => turn.choice !== "" && turn.reason !== "collected";

/** "Moved · 92%", or "Timer". */
export const verdict = (turn: Turn) =>
  reasons[turn.reason].label + (picked(turn) ? ` · ${percent(turn.confidence)}` : "");

/** The source and delay of the timer that a turn took, read from the name of its transition. */
export function timerOf(turn: Turn): { source: string; delay: string } | undefined {
  const [, source, delay] = /^(.*?)->.* \(after (.+)\)( #\d+)?$/.exec(turn.transition ?? "") ?? [];
  return source && delay ? { source, delay } : undefined;
}

/** What set a turn off: its message, its event or its timer. */
export function cause(turn: Turn): string {
  if (turn.message) return turn.message;
  if (turn.event) return `Event ${turn.event.name}`;
  const timer = timerOf(turn);
  return timer ? `After ${timer.delay}` : "A timer";
}

/** `id: "B-12", total: 30`. */
export const pairs = (values?: Values) =>
  Object.entries(values ?? {})
    .map(([name, value]) => `${name}: ${JSON.stringify(value)}`)
    .join(", ");

/** Whether the question with this id is about a value, and not about where to go. */
export const isValue = (question = "") => question.startsWith("value_");

/** "Value of number" for value_number, and "Region 2" for next_state_2. */
export const questionTitle = (id: string) =>
  isValue(id) ? id.replace("value_", "Value of ") : `Region ${/\d+$/.exec(id)?.[0] ?? 1}`;

/** A turn's options with their probabilities, likeliest first. */
export const ranked = (turn: Turn) => Object.entries(turn.probabilities).sort(([, a], [, b]) => b - a);

/** The probability at which a pick's confidence reaches the threshold. */
export function neededProbability(turn: Turn): number {
  const even = 1 / Object.keys(turn.probabilities).length;
  return turn.threshold * (1 - even) + even;
}

export function headline(turn: Turn): string {
  const to = stateNames(turn.state);
  return turn.moved ? `${stateNames(turn.from)} → ${to}` : `Stayed in ${to}`;
}

export function explanation(turn: Turn): string {
  const pick = `The model picked ${turn.choice} with ${percent(turn.confidence)} confidence`;
  switch (turn.reason) {
    case "moved":
      return `${pick}, which meets the threshold of ${percent(turn.threshold, 1)}.`;
    case "unsure":
      return `${pick}, below the threshold of ${percent(turn.threshold, 1)}.`;
    case "handed_off":
      return "This was one stay too many in a row, so the flow handed the conversation off.";
    case "abstained":
      return "The model could not judge the message.";
    case "started":
      return "The conversation began.";
    case "collected":
      return `The message gave ${new Intl.ListFormat("en").format(turn.collected ?? [])}.`;
    case "signalled":
      return `The application sent ${turn.event?.name}.`;
    case "ignored":
      return `No transition took ${turn.event?.name ?? "the timer"}, so nothing changed.`;
    case "timed":
      return "A timer ran out.";
    case "stayed":
      return turn.provider
        ? "The model found that no destination fits."
        : "There was nowhere to go, so no model was asked.";
  }
}
