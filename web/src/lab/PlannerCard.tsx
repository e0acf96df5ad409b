import { Badge, percent, Problem, type Tone } from "../ui";
import { holds, seconds } from "./tape";
import type { Consultation, Track } from "./types";
import { plain, plannerOf } from "./words";

interface Props {
  track: Track;
  /** The selected drone's latest consultation. */
  last?: Consultation;
  planning: boolean;
  step: number;
}

function standing({ track, last, planning, step }: Props): [string, Tone] {
  if (track.setup.planner === "off") return ["Disabled", "neutral"];
  if (planning) return ["Planning", "warn"];
  return last && holds(last, step) ? ["Advice set", "accent"] : ["Standby", "neutral"];
}

export function PlannerCard(props: Props) {
  const { track, last, step } = props;
  const [status, tone] = standing(props);
  const off = track.setup.planner === "off";
  const advice = last?.advice;
  return (
    <section className="card stack lab-card lab-planner" aria-label="Planner">
      <header className="row wrap">
        <h2 className="grow">Planner</h2>
        <Badge tone={tone}>{status}</Badge>
      </header>
      {!off && <p className="muted small">{plannerOf(track)}</p>}
      <Problem error={last?.fault} />
      {advice ? (
        <>
          <p>
            <strong>{plain(advice.mode)}</strong>: pass on the {advice.side}, keep {Math.round(advice.safety_distance)}{" "}
            m{advice.scan && ", scan"}.
          </p>
          <p className="small lab-rationale">{advice.rationale}</p>
          <p className="small muted">
            Revision {advice.revision}, asked for {last.why.replace("_", " ")}.{" "}
            {holds(last, step)
              ? `It holds for ${(advice.until_s - seconds(step)).toFixed(1)} s more.`
              : "It has run out."}
          </p>
        </>
      ) : (
        <p className="small muted">
          {off
            ? "Choose a planner to advise drones that are unsure or stuck. It never picks an action."
            : `It is asked when confidence falls below ${percent(track.setup.gate)}, or the drone makes no progress.`}
        </p>
      )}
    </section>
  );
}
