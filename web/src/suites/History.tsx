import { Trash2 } from "lucide-react";
import { useState } from "react";
import { del, path } from "../api/client";
import { refresh } from "../api/queries";
import { Paged } from "../history/Paged";
import { navigate } from "../shell/location";
import { Badge, Button, Confirm, count, dollars, duration } from "../ui";
import { suitePlace, useSuiteRuns } from "./api";
import type { SuiteRun } from "./types";

export const when = ({ created_at }: SuiteRun) =>
  new Date(created_at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** A run's counts, leaving out those that are zero. */
export function Tally({ run: { status, passed, failed, errors, healed, flaky } }: { run: SuiteRun }) {
  return (
    <span className="row wrap suite-tally">
      {status === "running" && <Badge tone="accent">Running</Badge>}
      {status === "stopped" && <Badge>Stopped</Badge>}
      {status === "failed" && <Badge tone="warn">Could not run</Badge>}
      {passed > 0 && <Badge tone="good">{passed} passed</Badge>}
      {failed > 0 && <Badge tone="bad">{failed} failed</Badge>}
      {errors > 0 && <Badge tone="warn">{count(errors, "error")}</Badge>}
      {healed > 0 && <Badge tone="accent">{healed} healed</Badge>}
      {flaky > 0 && <Badge tone="warn">{flaky} flaky</Badge>}
    </span>
  );
}

function settings({ spec: { mode, repeat = 1, cases, base_url }, seconds, usage }: SuiteRun): string {
  const asked = [
    mode !== "heal" && mode,
    cases?.length && count(cases.length, "chosen case"),
    repeat > 1 && `${repeat} times`,
    base_url,
  ];
  return [...asked, duration(seconds * 1000), count(usage.calls, "call"), dollars(usage.cost_usd)]
    .filter(Boolean)
    .join(" · ");
}

export function History({ file, shown }: { file: string; shown?: string }) {
  const [doomed, setDoomed] = useState<SuiteRun>();

  async function remove({ id }: SuiteRun) {
    await del(path`/suite-runs/${id}`);
    await Promise.all([refresh("suite-runs"), refresh("suites")]);
    if (id === shown) navigate(suitePlace(file), { replace: true });
  }

  return (
    <section className="stack" aria-labelledby="history">
      <h2 id="history">History</h2>
      <Paged pages={useSuiteRuns(file)} empty={<p className="card muted">Every run of this suite is kept here.</p>}>
        {(runs) => (
          <ul className="card plain-list history-list suite-history">
            {runs.map((run) => (
              <li key={run.id} className="row wrap">
                <div className="grow suite-title">
                  <a
                    className="history-title"
                    href={`#${suitePlace(file, run.id)}`}
                    aria-current={run.id === shown || undefined}
                    onClick={({ currentTarget }) => currentTarget.closest("main")?.scrollTo(0, 0)}
                  >
                    {when(run)}
                  </a>
                  <p className="muted small">{settings(run)}</p>
                </div>
                <Tally run={run} />
                <Button
                  variant="quiet"
                  icon={Trash2}
                  label="Delete the run"
                  disabled={run.status === "running"}
                  onClick={() => setDoomed(run)}
                />
              </li>
            ))}
          </ul>
        )}
      </Paged>
      {doomed && (
        <Confirm
          title="Delete this run?"
          action="Delete"
          onSubmit={() => remove(doomed)}
          onClose={() => setDoomed(undefined)}
        >
          The run of {when(doomed)} and its logs cannot be brought back.
        </Confirm>
      )}
    </section>
  );
}
