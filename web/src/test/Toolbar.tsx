import { Download, Play } from "lucide-react";
import { path } from "../api/client";
import { useProviders, useStatus } from "../api/queries";
import type { Run } from "../api/types";
import { Button, download, Menu } from "../ui";
import { Progress } from "./Progress";
import { hasOutcomes, isActive, isRerun, when } from "./runs";
import { NO_BASELINE } from "./useOutcomes";

const formats = { json: "Report as JSON", csv: "Report as CSV", junit: "Report as JUnit XML" };

interface Props {
  flow: string;
  runs: Run[];
  shown?: Run;
  baseline?: string;
  onBaseline: (id: string) => void;
  provider: string;
  onProvider: (name: string) => void;
  canRun: boolean;
  onRun: () => void;
}

export function Toolbar({ flow, runs, shown, baseline, onBaseline, provider, onProvider, canRun, onRun }: Props) {
  const inUse = useStatus().data?.provider.name;
  const others = useProviders().data?.items.filter(({ name }) => name !== inUse);
  const active = runs.findLast(isActive);
  const baselines = runs.filter((run) => hasOutcomes(run) && run.id !== shown?.id && !isRerun(run));
  const downloads = [
    ...Object.entries(formats).map(([format, label]) => ({
      label,
      disabled: !shown,
      onSelect: () => shown && download(path`/api/runs/${shown.id}/download?format=${format}`),
    })),
    { label: "The cases’ file", onSelect: () => download(path`/api/flows/${flow}/download?cases=1`) },
  ];

  return (
    <div className="row wrap">
      {active ? (
        <Progress key={active.id} run={active} />
      ) : (
        <div className="row">
          <Button variant="primary" icon={Play} disabled={!canRun} onClick={onRun}>
            Run all
          </Button>
          <span className="muted">on</span>
          <select className="fit" aria-label="Run on" value={provider} onChange={(e) => onProvider(e.target.value)}>
            <option value="">{inUse} (in use)</option>
            {others?.map(({ name, key }) => (
              <option key={name} value={name} disabled={key === "missing"}>
                {key === "missing" ? `${name} (needs a key)` : name}
              </option>
            ))}
          </select>
        </div>
      )}
      <span className="grow" />
      {shown && baselines.length > 0 && (
        <label className="row test-compare">
          <span className="muted">Compare with</span>
          <select value={baseline ?? NO_BASELINE} onChange={(event) => onBaseline(event.target.value)}>
            <option value={NO_BASELINE}>Nothing</option>
            {baselines.map((run) => (
              <option key={run.id} value={run.id}>
                {run.provider} · {run.passed} of {run.done} · {when(run)}
              </option>
            ))}
          </select>
        </label>
      )}
      <Menu items={downloads} trigger={<Button icon={Download} label="Download" />} />
    </div>
  );
}
