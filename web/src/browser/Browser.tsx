import "./browser.css";
import { path } from "../api/client";
import { useGet } from "../api/queries";
import { useParam } from "../shell/location";
import { Loading, Page, Problem } from "../ui";
import { DemoTasks } from "./DemoTasks";
import { RunForm } from "./RunForm";
import { OtherRuns, RunList } from "./RunList";
import type { BrowserRun } from "./types";
import { Viewer } from "./Viewer";

export default function Browser({ run }: { run?: string }) {
  return run ? <Viewer id={run} /> : <Launch />;
}

function Launch() {
  const [from = ""] = useParam("from");
  const earlier = useGet<BrowserRun>(["browser-run", from], path`/browser/runs/${from}`, from !== "");
  return (
    <Page title="Browser" lead="Give the agent a task on a site, and watch every decision that it makes.">
      <OtherRuns />
      <Problem error={earlier.error} />
      <div className="launch">
        {earlier.isLoading ? <Loading /> : <RunForm key={from} from={earlier.data?.spec} />}
        <DemoTasks />
      </div>
      <RunList />
    </Page>
  );
}
