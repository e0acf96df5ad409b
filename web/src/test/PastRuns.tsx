import { Trash2 } from "lucide-react";
import { useState } from "react";
import { del, path } from "../api/client";
import { refresh } from "../api/queries";
import type { Run } from "../api/types";
import { Badge, Button, Confirm, count, Empty, Problem } from "../ui";
import { hasOutcomes, isActive, useRunPages, when } from "./runs";

interface Props {
  flow: string;
  runs: Run[];
  shown?: string;
  baseline?: string;
  onShow: (id?: string) => void;
}

export function PastRuns({ flow, runs, shown, baseline, onShow }: Props) {
  const pages = useRunPages(flow);
  const [deleting, setDeleting] = useState<Run>();

  async function remove({ id }: Run) {
    await del(path`/runs/${id}`);
    if (id === shown || id === baseline) onShow();
    await refresh("runs", flow);
  }

  if (runs.length === 0) return <Empty title="No runs yet">Every run is kept here, to open or to compare with.</Empty>;
  return (
    <>
      <ul className="plain-list test-runs" aria-label="Past runs">
        {runs.map((run) => (
          <li key={run.id} className="row wrap">
            <div className="grow test-title">
              <div className="row wrap">
                <strong>{headline(run)}</strong>
                {run.status !== "done" && (
                  <Badge tone={run.status === "failed" ? "bad" : "neutral"}>{run.status}</Badge>
                )}
                {run.id === baseline && <Badge tone="accent">baseline</Badge>}
                {run.stale.length > 0 && <Badge tone="warn">stale: {run.stale.join(", ")}</Badge>}
              </div>
              <p className="muted small">
                {[when(run), run.provider, run.model, run.error].filter(Boolean).join(" · ")}
              </p>
            </div>
            {hasOutcomes(run) && (
              <Button compact disabled={run.id === shown} onClick={() => onShow(run.id)}>
                {run.id === shown ? "On show" : "Open"}
              </Button>
            )}
            {!isActive(run) && (
              <Button compact variant="quiet" icon={Trash2} label="Delete run" onClick={() => setDeleting(run)} />
            )}
          </li>
        ))}
      </ul>
      <Problem error={pages.error} />
      {pages.hasNextPage && (
        <Button busy={pages.isFetchingNextPage} onClick={() => pages.fetchNextPage()}>
          Show older runs
        </Button>
      )}
      {deleting && (
        <Confirm
          title="Delete this run?"
          action="Delete run"
          onSubmit={() => remove(deleting)}
          onClose={() => setDeleting(undefined)}
        >
          The run of {when(deleting)} and its traces cannot be brought back.
        </Confirm>
      )}
    </>
  );
}

function headline(run: Run): string {
  if (run.kind === "tune") return `Threshold curve on ${count(run.total, "case")}`;
  if (!hasOutcomes(run)) return `Test of ${count(run.total, "case")}`;
  return `${run.passed.toLocaleString("en")} of ${count(run.done, run.partial ? "chosen case" : "case")} passed`;
}
