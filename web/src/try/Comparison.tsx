import type { Turn } from "../api/types";
import { Badge } from "../ui";
import { Bar } from "./Bar";
import { headline, ranked, reasons, verdict } from "./outcome";

const LEADERS = 2;

/** One turn before and after a rerun, with the leading options of both in the same order. */
export function Comparison({ before, after }: { before: Turn; after: Turn }) {
  const leaders = [after, before].flatMap((turn) => ranked(turn).slice(0, LEADERS));
  const options = [...new Set(leaders.map(([id]) => id))];
  return (
    <div className="try-pair">
      <Side title="Before" turn={before} options={options} />
      <Side title="After" turn={after} options={options} />
    </div>
  );
}

function Side({ title, turn, options }: { title: string; turn: Turn; options: string[] }) {
  const { tone } = reasons[turn.reason];
  return (
    <div className="stack try-side" role="group" aria-label={title}>
      <div className="row wrap">
        <h3 className="grow">
          <span className="muted">{title} · </span>
          {headline(turn)}
        </h3>
        <Badge tone={tone}>{verdict(turn)}</Badge>
      </div>
      {options.map((id) =>
        id in turn.probabilities ? (
          <Bar key={id} turn={turn} option={id} />
        ) : (
          <p key={id} className="muted truncate">
            {id} was not offered
          </p>
        ),
      )}
    </div>
  );
}
