import { Badge, duration, Json, Meter, percent, Problem } from "../ui";
import { CloseUp } from "./CloseUp";
import { seconds } from "./tape";
import type { Inspection, Track } from "./types";
import { choosers, pilotOf, plain } from "./words";

interface Props {
  track: Track;
  drone: number;
  inspection?: Inspection;
  error?: Error;
  /** Whether the drone is waiting for advice. */
  planning: boolean;
}

/** The selected drone's latest decision, with all that it was made from. */
export function ReflexCard({ track, drone, inspection, error, planning }: Props) {
  return (
    <section className="card stack lab-card" aria-label="Reflex">
      <header className="row">
        <h2>Reflex</h2>
        <span className="muted small truncate grow number">{pilotOf(track)}</span>
      </header>
      <Problem error={error} />
      {inspection ? (
        <Decided {...{ track, drone, inspection, planning }} />
      ) : (
        <p className="muted">
          About three times a second, code works out where each action would lead, and the pilot picks one. Each
          decision is shown here.
        </p>
      )}
    </section>
  );
}

function Decided({ track, drone, inspection, planning }: Props & { inspection: Inspection }) {
  const { pick, prospects, observation, decision, asked, flown } = inspection;
  const { gate, planner } = track.setup;
  const chooser = choosers[pick.by] ?? choosers.code;
  return (
    <>
      <div className="row">
        <strong className="figure grow truncate">{plain(pick.option)}</strong>
        <Badge tone={chooser.tone}>{chooser.words}</Badge>
      </div>
      <div className="lab-gauge small">
        <span className="muted">Confidence</span>
        <Meter
          label="Confidence"
          value={pick.confidence}
          mark={planner === "off" ? undefined : gate}
          tone={pick.confidence < gate ? "warn" : "accent"}
        />
        <span className="number">{percent(pick.confidence)}</span>
      </div>
      <p className="small muted lab-remark">
        Asked at {seconds(asked).toFixed(1)} s, flown {duration(seconds(flown - asked) * 1000)} later.
        {pick.vetoed && ` The shield vetoed “${plain(pick.vetoed)}”${pick.late ? " as it was about to be flown" : ""}.`}
        {pick.took_over && " The model gave no answer."}
        {planning && " Provisional: advice is on its way."}
      </p>
      <CloseUp inspection={inspection} drone={drone} />
      <ul className="plain-list lab-options small" aria-label="Actions">
        {prospects.map(({ id, verdict, unsafe }) => {
          const chance = pick.probabilities?.[id];
          const tone = unsafe ? "bad" : id === pick.option ? "accent" : "neutral";
          return (
            <li key={id} className={`lab-gauge tone-${tone}`} aria-current={id === pick.option}>
              <strong>{plain(id)}</strong>
              <Meter label={`Probability of ${plain(id)}`} value={chance ?? 0} tone={tone} />
              <span className="number">{chance === undefined ? "–" : percent(chance)}</span>
              <span className="muted lab-verdict">
                {unsafe && <b>{pick.withheld?.includes(id) ? "Withheld: " : "Unsafe: "}</b>}
                {verdict}
              </span>
            </li>
          );
        })}
      </ul>
      <p className="small muted">“{observation}”</p>
      {decision ? (
        <div className="small">
          <Json title="The exact request" value={decision.request} />
          <Json title="The model's answers" value={decision.answers} />
        </div>
      ) : (
        <p className="small muted">No model answered this one. The words above are those that a model is given.</p>
      )}
    </>
  );
}
