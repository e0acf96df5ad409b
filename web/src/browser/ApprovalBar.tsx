import { useMutation } from "@tanstack/react-query";
import { Check, ShieldAlert, SkipForward } from "lucide-react";
import type { MouseEvent } from "react";
import { path, post } from "../api/client";
import { Button, toast } from "../ui";
import { tellAction } from "./telling";
import type { Approval } from "./types";

/** The gate's question. Neither button takes the focus, so that no stray key can answer it. */
export function ApprovalBar({ run, approval: { seq, risk, expires_at } }: { run: string; approval: Approval }) {
  const answer = useMutation({
    mutationFn: (allow: boolean) => post(path`/browser/runs/${run}/approvals/${seq}`, { allow }),
    onError: (error) => toast(error.message, "bad"),
  });
  const answered = answer.isPending || answer.isSuccess;
  // The second half of a double click could land on the next question.
  const approve = (event: MouseEvent) => event.detail < 2 && answer.mutate(true);
  const context = risk.action.target?.context;
  return (
    <div className="row wrap approval" role="alert">
      <ShieldAlert />
      <div className="grow">
        <strong>
          {tellAction(risk.action)}
          {context && ` in “${context}”`}?
        </strong>
        <p>
          This may not be possible to take back: {risk.why}. With no answer by{" "}
          {new Date(expires_at).toLocaleTimeString(undefined, { timeStyle: "short" })}, it is skipped.
        </p>
      </div>
      <div className="row">
        <Button icon={SkipForward} disabled={answered} onClick={() => answer.mutate(false)}>
          Skip
        </Button>
        <Button variant="primary" icon={Check} disabled={answered} onClick={approve}>
          Approve
        </Button>
      </div>
    </div>
  );
}
