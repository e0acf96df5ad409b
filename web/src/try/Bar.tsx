import type { Turn } from "../api/types";
import { Meter, percent } from "../ui";
import { neededProbability, reasons } from "./outcome";

/** One option's probability, against the probability that a move needs. */
export function Bar({ turn, option }: { turn: Turn; option: string }) {
  const probability = turn.probabilities[option] ?? 0;
  const picked = option === turn.choice;
  return (
    <div className={picked ? "try-bar try-picked" : "try-bar"}>
      <span className="truncate" title={option}>
        {option}
      </span>
      <Meter
        label={`Probability of ${option}`}
        value={probability}
        mark={neededProbability(turn)}
        tone={picked ? reasons[turn.reason].tone : "neutral"}
      />
      <span className="number">{percent(probability, 1)}</span>
    </div>
  );
}
