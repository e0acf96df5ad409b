import type { Run } from "../api/types";
import { ago, count, dollars, duration, Figure, Figures, Notice, percent } from "../ui";
import type { Report } from "./report";
import { type Row, views } from "./rows";
import { changes } from "./runs";

/** A run in figures. */
export function Summary({ run, report, rows }: { run: Run; report: Report; rows: Row[] }) {
  const { usage, latency_ms, baseline, local_first } = report;
  const own = rows.filter(({ outcome }) => outcome?.run === run.id);
  const [fixed, regressed] = [own.filter(views.Fixed).length, own.filter(views.Regressed).length];
  const number = (n: number) => n.toLocaleString("en");
  return (
    <Figures>
      <Figure name="Pass rate" value={percent(report.pass_rate, 1)}>
        {number(report.passed)} of {number(report.total)} passed
        {report.errors > 0 && `, ${count(report.errors, "error")}`}
      </Figure>
      {baseline && (
        <Figure name="Change" value={`+${number(fixed)} −${number(regressed)}`}>
          {number(fixed)} fixed, {number(regressed)} regressed
          {baseline.changed.length > 0 && `; differs in ${changes(baseline.changed)}`}
        </Figure>
      )}
      <Figure name="Median latency" value={duration(latency_ms.p50)}>
        95% within {duration(latency_ms.p95)}
      </Figure>
      <Figure name="Tokens" value={number(usage.input_tokens + usage.output_tokens)}>
        {number(usage.input_tokens)} in, {number(usage.output_tokens)} out
      </Figure>
      <Figure name="Cost" value={dollars(usage.cost_usd)}>
        {count(usage.calls, "call")}
      </Figure>
      {local_first && (
        <Figure name="Answered locally" value={percent(local_first.local / local_first.turns, 1)}>
          {number(local_first.local)} of {count(local_first.turns, "turn")}; the rest cost{" "}
          {dollars(local_first.cost_usd)}
        </Figure>
      )}
      <Figure name="Decided by" value={run.provider}>
        {run.model}, {ago(run.created_at)}
      </Figure>
    </Figures>
  );
}

/** Says what has changed since a run, if anything has. */
export function Stale({ stale, since }: { stale: Run["stale"]; since: string }) {
  if (stale.length === 0) return null;
  const edits = stale.filter((what) => what !== "model");
  return (
    <Notice tone="warn">
      <strong>Stale:</strong> {edits.length > 0 && `${changes(edits)} changed since ${since}`}
      {edits.length > 0 && stale.includes("model") && ", and "}
      {stale.includes("model") && "it was decided by another model than the one in use"}.
    </Notice>
  );
}
