import { useMemo, useState } from "react";
import type { Definition } from "../api/types";
import { FlowGraph } from "../graph/FlowGraph";
import { flowPlace } from "../shell/location";
import { Button, Meter } from "../ui";
import type { Fraction, Report } from "./report";

/** Gaps past this many are named on request, so that they leave the graph some room. */
const SHOWN_GAPS = 6;

interface Props {
  flow: string;
  definition: Definition;
  coverage: Report["coverage"];
}

export function Coverage({ flow, definition, coverage }: Props) {
  const { unvisited_states: unvisited, untested_transitions: untested } = coverage;
  const paint = useMemo(() => ({ unvisited, untested }), [unvisited, untested]);
  return (
    <>
      <div className="test-fields">
        <Gaps flow={flow} title="States" fraction={coverage.states} gaps={unvisited} />
        <Gaps flow={flow} title="Transitions" fraction={coverage.transitions} gaps={untested} />
      </div>
      <div className="test-graph">
        <FlowGraph definition={definition} coverage={paint} />
      </div>
      <p className="muted small">Only passing cases count: a way that was taken by mistake is not tested.</p>
    </>
  );
}

function Gaps({ flow, title, fraction, gaps }: { flow: string; title: string; fraction: Fraction; gaps: string[] }) {
  const [all, setAll] = useState(false);
  return (
    <div className="stack test-gaps">
      <h2>
        {title}: {fraction.covered} of {fraction.total}
      </h2>
      <Meter tone="good" label={`${title} covered`} value={fraction.total ? fraction.covered / fraction.total : 1} />
      <div className="row wrap small">
        <span className="muted">{gaps.length > 0 ? "Not covered:" : "All are covered."}</span>
        {(all ? gaps : gaps.slice(0, SHOWN_GAPS)).map((gap) => {
          const [from = "", to = ""] = gap.split("->");
          const state = from === "*" ? to.replace(/( \(.*\))?( #\d+)?$/, "") : from;
          return (
            <a key={gap} className="badge tone-warn" href={`#${flowPlace(flow, "define", { state })}`}>
              {to ? `${from === "*" ? "anywhere" : from} → ${to}` : gap}
            </a>
          );
        })}
        {gaps.length > SHOWN_GAPS && (
          <Button compact variant="quiet" onClick={() => setAll(!all)}>
            {all ? "Show fewer" : `Show all ${gaps.length}`}
          </Button>
        )}
      </div>
    </div>
  );
}
