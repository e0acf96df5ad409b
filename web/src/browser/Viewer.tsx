import "./viewer.css";
import { ArrowLeft, FileQuestion, Radio } from "lucide-react";
import { useState } from "react";
import { useParam } from "../shell/location";
import { Button, dollars, duration, Empty, Figure, Figures, Loading, Notice, Problem } from "../ui";
import { type Marker, Scrubber } from "../ui/Scrubber";
import { ApprovalBar } from "./ApprovalBar";
import { RunActions } from "./RunActions";
import { OtherRuns, RunBadge } from "./RunList";
import { titleOf, useWatched } from "./runs";
import { Stage } from "./Stage";
import { capital, tell } from "./telling";
import { Timeline } from "./Timeline";
import type { BrowserRun, Entry } from "./types";

// A run is over in moments, so playing keeps a pace of its own: long enough on a target to find it.
const TARGET_MS = 900;
const ENTRY_MS = 350;

export function Viewer({ id }: { id: string }) {
  const { run, entries, screen, error } = useWatched(id);
  const [suite] = useParam("suite");
  // Until a moment is chosen, the viewer follows the newest. A question from the gate brings it back there.
  const [chosen, choose] = useState<number>();
  const [asked, setAsked] = useState<number>();
  if (run?.pending && run.pending.seq !== asked) {
    setAsked(run.pending.seq);
    choose(undefined);
  }

  if (!run && !error) return <Loading />;
  if (!run) {
    return (
      <Empty icon={FileQuestion} title="This run cannot be opened" actions={<a href="#/browser">See the runs</a>}>
        {error?.message}
      </Empty>
    );
  }

  const running = run.status === "running";
  const live = running && chosen === undefined;
  const position = chosen ?? Math.max(entries.length - 1, 0);
  const entry = entries[position];
  const url = entries.findLast(({ view }, i) => view && i <= position)?.view?.url ?? run.url;
  const back = suite ? `#/suites/${encodeURIComponent(suite)}?run=${run.suite_run}` : "#/browser";
  return (
    <div className="viewer">
      <title>{`${run.pending ? "Approve? " : ""}${titleOf(run)} · Turnout`}</title>
      <header className="row wrap viewer-header">
        <div className="row grow">
          <a className="button quiet icon-only" href={back} aria-label={suite ? "Back to the suite" : "All runs"}>
            <ArrowLeft />
          </a>
          <h1 className="truncate" title={titleOf(run)}>
            {titleOf(run)}
          </h1>
          <span role="status">
            <RunBadge run={run} />
          </span>
        </div>
        <RunActions run={run} />
      </header>
      {run.pending && <ApprovalBar key={run.pending.seq} run={id} approval={run.pending} />}
      <div className="viewer-body">
        <div className="stack viewer-main">
          <OtherRuns besides={id} />
          <Problem error={error} />
          <Ending run={run} entries={entries} />
          <Stage run={id} {...{ url, entry, live }} screen={live && !run.pending ? screen : undefined} />
          <Scrubber
            label="Replay"
            length={entries.length}
            position={position}
            onChange={choose}
            description={entry && tell(entry).title}
            markers={markersOf(entries)}
            dwell={(at) => (entries[at]?.box ? TARGET_MS : ENTRY_MS)}
          >
            {running && (
              <Button compact icon={Radio} disabled={live} onClick={() => choose(undefined)}>
                Go live
              </Button>
            )}
          </Scrubber>
          <Spending run={run} />
        </div>
        <Timeline events={entries} position={position} onSelect={choose} />
      </div>
    </div>
  );
}

function markersOf(entries: Entry[]): Marker[] {
  return entries.flatMap((entry, at) => {
    const { tone, title } = tell(entry);
    return tone === "neutral" || tone === "good" ? [] : [{ at, tone, label: title }];
  });
}

/** Why a run fell short, or what it found. */
function Ending({ run, entries }: { run: BrowserRun; entries: Entry[] }) {
  if (run.status === "failed") return <Notice tone="warn">The run could not go on: {run.error}</Notice>;
  if (run.status !== "done") return null;
  // A case is judged after its last step, so its verdict is a note at the end.
  const verdict = !run.success && entries.at(-1)?.note;
  if (verdict) return <Notice tone="bad">{capital(verdict)}</Notice>;
  const result = entries.findLast((entry) => entry.result)?.result;
  if (!run.success && result?.reason) {
    return (
      <Notice tone="bad">
        It fell short: {result.reason}
        {result.candidates && <p className="small">Nearest: {result.candidates.join("; ")}</p>}
      </Notice>
    );
  }
  if (!run.answer) return null;
  return (
    <Notice tone="good">
      <p className="viewer-answer" tabIndex={0}>
        Answer: <strong>{run.answer}</strong>
      </p>
    </Notice>
  );
}

function Spending({ run: { steps, seconds, usage } }: { run: BrowserRun }) {
  return (
    <Figures>
      <Figure name="Steps" value={String(steps)} />
      <Figure name="Time" value={duration(seconds * 1000)} />
      <Figure name="Calls" value={String(usage.calls)} />
      <Figure name="Tokens" value={(usage.input_tokens + usage.output_tokens).toLocaleString("en")} />
      <Figure name="Cost" value={dollars(usage.cost_usd)} />
    </Figures>
  );
}
