import { useMutation, useQuery } from "@tanstack/react-query";
import { ChartLine } from "lucide-react";
import { path, put } from "../api/client";
import { queries, refresh, useGet, useReadOnly } from "../api/queries";
import type { Definition, FlowFile, List, Run } from "../api/types";
import { DEFAULT_THRESHOLD } from "../define/FlowInspector";
import { ago, Badge, Button, count, Empty, Loading, Notice, Problem, toast } from "../ui";
import { Curve } from "./Curve";
import type { Tuning } from "./report";
import { runQuery } from "./runs";
import { Stale } from "./Summary";

interface Props {
  file: FlowFile;
  definition: Definition;
  canRun: boolean;
  onTune: () => void;
}

/** How the cases fare at each threshold, from the latest tuning. */
export function Threshold({ file, definition, canRun, onTune }: Props) {
  const readOnly = useReadOnly();
  const runs = useGet<List<Run>>(["runs", file.name, "tune"], path`/runs?flow=${file.name}&kind=tune`);
  const run = runs.data?.items.find(({ status }) => status === "done");
  const detail = useQuery({ ...runQuery(run?.id ?? ""), enabled: !!run });
  const set = useMutation({
    mutationFn: (threshold: number) =>
      put<FlowFile>(path`/flows/${file.name}`, { revision: file.revision, definition: { ...definition, threshold } }),
    onSuccess(saved, threshold) {
      queries.setQueryData(["flow", file.name], saved);
      void refresh("runs", file.name);
      toast(`The threshold is now ${threshold}`);
    },
  });

  const tuning = detail.data?.tuning;
  if (runs.isLoading || detail.isLoading) return <Loading />;
  if (runs.error || detail.error) return <Problem error={runs.error ?? detail.error} />;
  if (!run || !tuning) {
    const action = (
      <Button variant="primary" disabled={!canRun} onClick={onTune}>
        Find the best threshold
      </Button>
    );
    return (
      <Empty icon={ChartLine} title="How sure must a move be?" actions={action}>
        A low threshold makes wrong moves, and a high one asks again for no reason. This plays the cases at every
        threshold, asking each question once.
      </Empty>
    );
  }

  const current = definition.threshold ?? DEFAULT_THRESHOLD;
  const { recommended, thresholds } = tuning;
  const settled = current === recommended;
  return (
    <>
      <Notice
        tone={settled ? "good" : "accent"}
        actions={
          !settled &&
          !readOnly && (
            <Button variant="primary" busy={set.isPending} onClick={() => set.mutate(recommended)}>
              Set the threshold to {recommended}
            </Button>
          )
        }
      >
        <strong>{settled ? `The flow’s threshold, ${current}, is the best.` : `${recommended} is best.`}</strong>{" "}
        {!settled && `The flow has ${current}. `}A wrong move counts as {count(tuning.wrong_move_cost, "wrong stay")}.
      </Notice>
      <Problem error={set.error} />
      {/* The curve covers every threshold, so a new one does not date it. */}
      <Stale stale={run.stale.filter((what) => what !== "threshold")} since="this curve was drawn" />
      {thresholds.every((row) => row.right_stays === 0) && (
        <Notice tone="warn">No turn rightly stayed. Add messages that should, or a low threshold looks free.</Notice>
      )}
      <Curve rows={thresholds} {...{ current, recommended }} />
      <div className="row wrap">
        <p className="grow muted small">
          {count(tuning.total, "case")} on {run.provider}, {ago(run.created_at)}
        </p>
        <Button disabled={!canRun} onClick={onTune}>
          Tune again
        </Button>
      </div>
      <Figures tuning={tuning} current={current} />
    </>
  );
}

const counts = {
  right_moves: "Right moves",
  wrong_moves: "Wrong moves",
  right_stays: "Right stays",
  wrong_stays: "Wrong stays",
  passed: "Cases right",
} as const;

function Figures({ tuning, current }: { tuning: Tuning; current: number }) {
  return (
    <table className="test-figures small" aria-label="Turns at each threshold">
      <thead>
        <tr>
          <th scope="col">Threshold</th>
          {Object.values(counts).map((label) => (
            <th key={label} scope="col" className="number">
              {label}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {tuning.thresholds.map((row) => (
          <tr key={row.threshold}>
            <th scope="row">
              {row.threshold.toFixed(2)} {row.threshold === tuning.recommended && <Badge tone="accent">best</Badge>}{" "}
              {row.threshold === current && <Badge>now</Badge>}
            </th>
            {(Object.keys(counts) as (keyof typeof counts)[]).map((key) => (
              <td key={key} className="number">
                {row[key].toLocaleString("en")}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
