import { useMutation } from "@tanstack/react-query";
import { Upload } from "lucide-react";
import { useRef } from "react";
import { path, post } from "../api/client";
import { useBrowserRuns } from "../api/queries";
import { Paged } from "../history/Paged";
import { ago, Badge, Button, count, duration, Problem } from "../ui";
import { openRun, runPlace, titleOf } from "./runs";
import { tellEnding } from "./telling";
import type { BrowserRun } from "./types";

export function RunBadge({ run: { source, pending, status, success, outcome } }: { run: BrowserRun }) {
  if (pending) return <Badge tone="warn">Needs approval</Badge>;
  if (status === "running") return <Badge tone="accent">Running</Badge>;
  if (status === "stopped") return <Badge>Stopped</Badge>;
  if (status === "failed") return <Badge tone="warn">Error</Badge>;
  if (source === "suite") return <Badge tone={success ? "good" : "bad"}>{success ? "Passed" : "Failed"}</Badge>;
  if (success) return <Badge tone="good">Done</Badge>;
  return <Badge tone="bad">{outcome && tellEnding(outcome) !== "Done" ? tellEnding(outcome) : "Failed"}</Badge>;
}

/** The runs besides the one on show that are under way. */
export function OtherRuns({ besides }: { besides?: string }) {
  const others = useBrowserRuns().items?.filter(({ id, status }) => status === "running" && id !== besides);
  if (!others?.length) return null;
  return (
    <nav className="row wrap other-runs" aria-label="Runs under way">
      {others.map((run) => (
        <a key={run.id} className="row" href={`#${runPlace(run.id)}`} data-waiting={run.pending && true}>
          <RunBadge run={run} />
          <span className="truncate grow">{titleOf(run)}</span>
        </a>
      ))}
    </nav>
  );
}

export function RunList() {
  const picker = useRef<HTMLInputElement>(null);
  const upload = useMutation({
    mutationFn: (file: File) => post<BrowserRun>(path`/browser/logs?name=${file.name}`, file),
    onSuccess: openRun,
  });
  return (
    <section className="stack" aria-labelledby="runs">
      <div className="row">
        <h2 id="runs" className="grow">
          Runs
        </h2>
        <Button compact icon={Upload} busy={upload.isPending} onClick={() => picker.current?.click()}>
          Open a log
        </Button>
        <input
          ref={picker}
          hidden
          type="file"
          onChange={({ target }) => {
            if (target.files?.[0]) upload.mutate(target.files[0]);
            target.value = ""; // so that the same file can be chosen again
          }}
        />
      </div>
      <Problem error={upload.error} />
      <Paged
        pages={useBrowserRuns()}
        empty={<p className="card muted">Each run is kept here, to scrub through or to save as a case.</p>}
      >
        {(runs) => (
          <ul className="card plain-list history-list">
            {runs.map((run) => (
              <li key={run.id} className="row">
                <div className="grow">
                  <a className="truncate history-title" href={`#${runPlace(run.id)}`}>
                    {titleOf(run)}
                  </a>
                  <p className="muted small truncate">
                    {[
                      run.source === "upload" ? "Uploaded" : URL.parse(run.url)?.host,
                      count(run.steps, "step"),
                      duration(run.seconds * 1000),
                      ago(run.created_at),
                    ]
                      .filter(Boolean)
                      .join(" · ")}
                  </p>
                </div>
                <RunBadge run={run} />
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </section>
  );
}
