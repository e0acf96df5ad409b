import { FileQuestion } from "lucide-react";
import { useState } from "react";
import { useParam } from "../shell/location";
import { count, Empty, Loading, Page, Problem } from "../ui";
import { useSuite, useSuiteRun, useSuiteRuns } from "./api";
import { CaseTable } from "./CaseTable";
import { History } from "./History";
import { RunBar } from "./RunBar";
import { Progress, Summary } from "./Summary";

export function SuitePage({ file }: { file: string }) {
  const { data: suite, error } = useSuite(file);
  const runs = useSuiteRuns(file).items;
  const [shown = runs?.[0]?.id] = useParam("run");
  const { data: run, error: runError } = useSuiteRun(shown);
  const [picked, setPicked] = useState<string[]>([]);

  if (!suite && !error) return <Loading />;
  if (!suite) {
    return (
      <Empty icon={FileQuestion} title="This suite cannot be opened" actions={<a href="#/suites">See the suites</a>}>
        {error?.message}
      </Empty>
    );
  }

  // The file may have lost a case since it was picked.
  const chosen = picked.filter((name) => suite.cases.some((c) => c.name === name));
  const newest = runs?.[0];
  const busy = (newest?.id === run?.id ? run : newest)?.status === "running";
  const lead = (
    <>
      <a href="#/suites">Suites</a> / <span className="mono">{file}</span>
      {!suite.error && ` · ${count(suite.cases.length, "case")}`}
    </>
  );
  return (
    <Page title={suite.name || file} lead={lead}>
      <Problem error={error ?? suite.error ?? runError} />
      {!suite.error && <RunBar {...{ suite, chosen, busy }} />}
      {run && (run.status === "running" ? <Progress run={run} /> : <Summary run={run} />)}
      <CaseTable {...{ suite, run, chosen }} onChoose={setPicked} />
      <History file={file} shown={shown} />
    </Page>
  );
}
