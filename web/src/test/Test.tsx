import { FlaskConical, Plus, Upload } from "lucide-react";
import { useMemo, useRef, useState } from "react";
import { useCases, useReadOnly, useRuns } from "../api/queries";
import type { CasesFile, Definition, FlowFile, Run } from "../api/types";
import { useParam } from "../shell/location";
import { Button, count, Empty, Loading, Notice, Problem } from "../ui";
import { CaseDetail } from "./CaseDetail";
import { CaseEditor, type Editing } from "./CaseEditor";
import { Cases } from "./Cases";
import { Confusion } from "./Confusion";
import { Coverage } from "./Coverage";
import { ImportCases } from "./ImportCases";
import { PastRuns } from "./PastRuns";
import { join, unfiltered } from "./rows";
import { isActive, useRunPages, when } from "./runs";
import { Stale, Summary } from "./Summary";
import "./test.css";
import { Threshold } from "./Threshold";
import { Toolbar } from "./Toolbar";
import { useOutcomes } from "./useOutcomes";
import { useRunner } from "./useRunner";

const panes = ["Trace", "Coverage", "Confusion", "Threshold", "Runs"] as const;

export function Test({ file }: { file: FlowFile }) {
  const cases = useCases(file.name);
  const recent = useRuns(file.name);
  const pages = useRunPages(file.name).data?.pages;
  if (!cases.data || !recent.data || !file.definition) {
    const error = cases.error ?? recent.error;
    const retry = <Button onClick={() => Promise.all([cases.refetch(), recent.refetch()])}>Try again</Button>;
    return error ? (
      <Empty title="The cases cannot be shown" actions={retry}>
        {error.message}
      </Empty>
    ) : (
      <Loading />
    );
  }
  // The recent runs are live, and the pages reach further back.
  const older = pages?.slice(1).flatMap((page) => page.items) ?? [];
  const runs = [...new Map([...recent.data.items, ...older].map((run) => [run.id, run])).values()];
  return <Bench key={file.name} file={file} definition={file.definition} suite={cases.data} runs={runs} />;
}

interface Props {
  file: FlowFile;
  definition: Definition;
  suite: CasesFile;
  runs: Run[];
}

function Bench({ file, definition, suite, runs }: Props) {
  const flow = file.name;
  const readOnly = useReadOnly();
  const [selected, setSelected] = useParam("case");
  const [pinned, setPinned] = useParam("run");
  const [against, setAgainst] = useParam("baseline");
  const [pane, setPane] = useState<(typeof panes)[number]>("Trace");
  const [filter, setFilter] = useState(unfiltered);
  const [provider, setProvider] = useState("");
  const [editing, setEditing] = useState<Editing>();
  const [importing, setImporting] = useState(false);
  const side = useRef<HTMLElement>(null);

  const { run, loading, error, baseline, reruns, outcomes } = useOutcomes(runs, pinned, against);
  const rows = useMemo(() => join(suite.cases, outcomes, !!pinned), [suite.cases, outcomes, pinned]);
  const row = rows.find(({ name }) => name === selected);

  function show(id?: string) {
    setPinned(id);
    setAgainst(undefined);
    setFilter((old) => ({ ...old, pick: undefined }));
  }
  function select(name: string) {
    setSelected(name);
    setPane("Trace");
  }
  // On a narrow screen the trace is below the list.
  const reveal = () => side.current?.scrollIntoView({ block: "nearest", behavior: "smooth" });
  const runner = useRunner(flow, ({ kind }) => kind === "test" && show());
  const start = (kind: Run["kind"], cases?: string[]) => runner.start({ kind, cases, provider: provider || undefined });
  const canRun = suite.cases.length > 0 && !suite.error && !runner.starting && !runs.some(isActive);

  const locked = readOnly || !!suite.error;
  const additions = (worded: boolean) =>
    !locked && (
      <>
        <Button icon={Plus} variant={worded ? "primary" : undefined} onClick={() => setEditing({})}>
          Add case
        </Button>
        <Button icon={Upload} label="Import cases" onClick={() => setImporting(true)}>
          {worded && "Import cases"}
        </Button>
      </>
    );
  const showLatest = (
    <Button compact onClick={() => show()}>
      Show the latest
    </Button>
  );
  const needsRun = loading ? (
    <Loading />
  ) : (
    <Empty title="Nothing has run yet">Run all the cases, and this fills in.</Empty>
  );

  return (
    <div className="test">
      {rows.length === 0 && !suite.error && !loading ? (
        <Empty icon={FlaskConical} title="No cases yet" actions={additions(true)}>
          A case is a conversation and the states that it should reach. Write one, save one from Try, or import a table
          of messages and labels.
        </Empty>
      ) : (
        <>
          <div className="test-top stack">
            <Toolbar
              {...{ flow, runs, baseline, provider, canRun }}
              shown={run}
              onBaseline={setAgainst}
              onProvider={setProvider}
              onRun={() => start("test")}
            />
            <Problem error={suite.error} />
            <Problem error={runner.error ?? (runs[0]?.status === "failed" ? runs[0].error : undefined)} />
            <Problem error={error} actions={showLatest} />
            {run && pinned && (
              <Notice tone="accent" actions={showLatest}>
                This is the run of {when(run)}.
              </Notice>
            )}
            {run?.status === "stopped" && (
              <Notice>
                The run was stopped after {run.done.toLocaleString("en")} of {count(run.total, "case")}
                {run.error ? `: ${run.error}.` : "."}
              </Notice>
            )}
            {run && <Stale stale={run.stale} since="this run" />}
            {run?.report && <Summary run={run} report={run.report} rows={rows} />}
            {run && reruns > 0 && (
              <p className="muted small">These figures leave out {count(reruns, "case")} run alone since.</p>
            )}
          </div>
          <Cases
            {...{ rows, filter, selected }}
            onFilter={setFilter}
            onSelect={select}
            onOpen={reveal}
            actions={additions(false)}
          />
          <section ref={side} className="test-side" aria-label="Results">
            <div className="test-panes" role="group" aria-label="View">
              {panes.map((name) => (
                <button key={name} type="button" aria-pressed={name === pane} onClick={() => setPane(name)}>
                  {name}
                </button>
              ))}
            </div>
            <div key={pane} className="test-pane stack" role="region" aria-label={pane} tabIndex={0}>
              {pane === "Trace" && (
                <CaseDetail
                  {...{ flow, definition, row, locked, canRun }}
                  stale={runs.find(({ id }) => id === row?.outcome?.run && id !== run?.id)?.stale ?? []}
                  onRun={(name) => start("test", [name])}
                  onEdit={setEditing}
                />
              )}
              {pane === "Coverage" &&
                (run?.report ? <Coverage {...{ flow, definition }} coverage={run.report.coverage} /> : needsRun)}
              {pane === "Confusion" &&
                (run ? (
                  <Confusion run={run} picked={filter.pick} onPick={(pick) => setFilter({ ...unfiltered, pick })} />
                ) : (
                  needsRun
                ))}
              {pane === "Threshold" && <Threshold {...{ file, definition, canRun }} onTune={() => start("tune")} />}
              {pane === "Runs" && <PastRuns {...{ flow, runs, baseline }} shown={run?.id} onShow={show} />}
            </div>
          </section>
        </>
      )}
      {editing && (
        <CaseEditor {...{ flow, definition, editing }} onSaved={select} onClose={() => setEditing(undefined)} />
      )}
      {importing && <ImportCases flow={flow} onClose={() => setImporting(false)} />}
      {runner.confirmation}
    </div>
  );
}
