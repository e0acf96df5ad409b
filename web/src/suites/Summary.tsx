import { useMutation } from "@tanstack/react-query";
import { Download, Eye, Square } from "lucide-react";
import { path, post } from "../api/client";
import { refresh } from "../api/queries";
import { titleOf } from "../browser/runs";
import {
  Button,
  count,
  dollars,
  download,
  duration,
  Figure,
  Figures,
  Menu,
  Meter,
  Notice,
  percent,
  Problem,
} from "../ui";
import { attemptPlace } from "./api";
import { Tally, when } from "./History";
import type { SuiteRunDetail } from "./types";

const formats = { html: "HTML, with screenshots", junit: "JUnit XML", markdown: "Markdown", json: "JSON" };

/** A run that is under way, the attempts that can be watched, and the way to stop it. */
export function Progress({ run }: { run: SuiteRunDetail }) {
  const stop = useMutation({
    mutationFn: () => post(path`/suite-runs/${run.id}/stop`),
    onSuccess: () => refresh("suite-run", run.id),
  });
  return (
    <section className="card stack suite-summary" aria-label="The run under way">
      <div className="row wrap">
        <h2>
          {run.done} of {run.total} done
        </h2>
        <Tally run={run} />
        <span className="grow" />
        <Button variant="danger" icon={Square} busy={stop.isPending} onClick={() => stop.mutate()}>
          Stop
        </Button>
      </div>
      <Meter label="Progress" value={run.total && run.done / run.total} />
      <div className="row wrap">
        {run.playing.map((attempt) => (
          <a
            key={attempt.id}
            className="button compact suite-playing"
            href={`#${attemptPlace(run.suite, attempt.id)}`}
            title="Watch it"
          >
            <Eye />
            <span className="truncate">{titleOf(attempt)}</span>
          </a>
        ))}
      </div>
      <Problem error={stop.error} />
    </section>
  );
}

/** A run that has ended, in figures, with all that needs a person's eye. */
export function Summary({ run }: { run: SuiteRunDetail }) {
  const { report, usage, passed, failed, errors } = run;
  const total = passed + failed + errors;
  const downloads = Object.entries(formats).map(([format, label]) => ({
    label,
    onSelect: () => download(path`/api/suite-runs/${run.id}/download?format=${format}`),
  }));
  return (
    <section className="card stack suite-summary" aria-label="Results">
      <div className="row wrap">
        <h2>{when(run)}</h2>
        <Tally run={run} />
        <span className="grow" />
        {report && <Menu trigger={<Button icon={Download}>Report</Button>} items={downloads} />}
      </div>
      <Figures>
        <Figure name="Pass rate" value={total > 0 ? percent(passed / total) : "–"}>
          {passed} of {count(total, "case")}
        </Figure>
        <Figure name="Time" value={duration(run.seconds * 1000)} />
        <Figure name="Model calls" value={usage.calls.toLocaleString("en")} />
        <Figure name="Tokens" value={(usage.input_tokens + usage.output_tokens).toLocaleString("en")} />
        <Figure name="Cost" value={dollars(usage.cost_usd)} />
      </Figures>
      {(report?.problems ?? [run.error]).map(
        (problem, i) =>
          problem && (
            <Notice key={i} tone="warn">
              {problem}
            </Notice>
          ),
      )}
      {!!report?.flaky?.length && (
        <Notice tone="warn">
          <strong>Flaky:</strong> {report.flaky.join(", ")}. Some attempts passed and some did not.
        </Notice>
      )}
      {!!report?.healed?.length && (
        <Notice tone="accent">
          <strong>Healed:</strong> {report.healed.join(", ")}. The page had changed; open a case to see how.
        </Notice>
      )}
    </section>
  );
}
