import { useRuns } from "../api/queries";
import { Badge } from "../ui";

/** What the latest whole run says about a flow. */
export function Evidence({ flow, cases }: { flow: string; cases?: number }) {
  const run = useRuns(flow).data?.items.find((r) => r.kind === "test" && r.status === "done" && !r.partial);
  if (cases === 0) return <Badge>No cases</Badge>;
  if (!run) return <Badge>Not run yet</Badge>;
  if (run.stale.length > 0) return <Badge tone="warn">Changed since its last run</Badge>;
  return (
    <Badge tone={run.passed === run.total ? "good" : "bad"}>
      {run.passed} of {run.total} passed
    </Badge>
  );
}
