// What came of a turn, in words and numbers.
import type { Reason, Turn } from "../api/types";
import { percent, type Tone } from "../ui";

export const stateNames = (states: string[]) => states.join(" + ");

export const reasons: Record<Reason, { label: string; tone: Tone }> = {
  moved: { label: "Moved", tone: "accent" },
  stayed: { label: "Stayed", tone: "neutral" },
  unsure: { label: "Unsure", tone: "warn" },
  abstained: { label: "Abstained", tone: "warn" },
  handed_off: { label: "Handed off", tone: "warn" },
};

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
    case "stayed":
      return turn.provider
        ? "The model found that no destination fits."
        : "There was nowhere to go, so no model was asked.";
  }
}
