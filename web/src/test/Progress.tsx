import { useMutation } from "@tanstack/react-query";
import { Square } from "lucide-react";
import { path, post } from "../api/client";
import { refresh } from "../api/queries";
import type { Run } from "../api/types";
import { Button, count, Meter, toast } from "../ui";

/** A run that is under way, and the way to stop it. */
export function Progress({ run }: { run: Run }) {
  const stop = useMutation({
    mutationFn: () => post(path`/runs/${run.id}/stop`),
    onSuccess: () => refresh("runs", run.flow),
    onError: (error) => toast(error.message, "bad"),
  });
  const doing = run.status === "queued" ? "Waiting" : run.kind === "tune" ? "Tuning" : "Running";
  return (
    <div className="row test-progress">
      <Button icon={Square} busy={stop.isPending} onClick={() => stop.mutate()}>
        Stop
      </Button>
      <div className="grow">
        <div className="small truncate">
          {doing} on {run.provider}: {run.done.toLocaleString("en")} of {count(run.total, "case")}
        </div>
        <Meter label="Progress" value={run.total && run.done / run.total} />
      </div>
    </div>
  );
}
