import { useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { path, post } from "../api/client";
import { refresh, useReadOnly } from "../api/queries";
import { navigate } from "../shell/location";
import { Button, count, Field, Problem } from "../ui";
import { suitePlace } from "./api";
import type { Suite, SuiteRun, SuiteSpec } from "./types";

const modes = {
  heal: "Replay, and heal changes",
  strict: "Replay strictly, no model",
  rerecord: "Record afresh",
};

/** Starts a run of the chosen cases, or of all if none is. */
export function RunBar({ suite: { file, base_url }, chosen, busy }: { suite: Suite; chosen: string[]; busy: boolean }) {
  const readOnly = useReadOnly(); // the other modes write recordings
  const start = useMutation({
    mutationFn: (spec: SuiteSpec) => post<SuiteRun>(path`/suites/${file}/runs`, spec),
    onSuccess({ id }) {
      navigate(suitePlace(file, id), { replace: true });
      return refresh("suite-runs");
    },
  });
  return (
    <form
      className="stack"
      aria-label="Run the suite"
      onSubmit={(event) => {
        event.preventDefault();
        const form = new FormData(event.currentTarget);
        const text = (name: string) => String(form.get(name)).trim();
        start.mutate({
          cases: chosen.length > 0 ? chosen : undefined,
          mode: text("mode"),
          base_url: text("base_url"),
          repeat: Number(text("repeat")),
          retries: Number(text("retries")),
        });
      }}
    >
      <div className="run-bar">
        <Field label="Base URL">
          <input name="base_url" type="url" placeholder={base_url || "As in the suite"} />
        </Field>
        <Field label="Mode">
          <select name="mode" defaultValue={readOnly ? "strict" : "heal"}>
            {Object.entries(modes).map(([mode, label]) => (
              <option key={mode} value={mode} disabled={readOnly && mode !== "strict"}>
                {label}
              </option>
            ))}
          </select>
        </Field>
        <Field label="Repeats">
          <input name="repeat" type="number" required min={1} max={100} defaultValue={1} />
        </Field>
        <Field label="Retries">
          <input name="retries" type="number" required min={0} max={10} defaultValue={0} />
        </Field>
        <Button type="submit" variant="primary" icon={Play} busy={start.isPending} disabled={busy}>
          {chosen.length > 0 ? `Run ${count(chosen.length, "case")}` : "Run all"}
        </Button>
      </div>
      <Problem error={start.error} />
    </form>
  );
}
