import "./flows.css";
import { Plus, Upload, Workflow } from "lucide-react";
import { useState } from "react";
import { useFlows, useReadOnly, useStatus } from "../api/queries";
import type { FlowSummary } from "../api/types";
import { flowPlace } from "../shell/location";
import { ago, Badge, Button, count, Empty, Loading, Page, Problem } from "../ui";
import { Evidence } from "./Evidence";
import { FlowMenu } from "./FlowMenu";
import { ImportFlow } from "./ImportFlow";
import { NewFlow } from "./NewFlow";

export function Flows() {
  const { data, error } = useFlows();
  const dir = useStatus().data?.dir;
  const readOnly = useReadOnly();
  const [dialog, setDialog] = useState<"new" | "import">();
  const close = () => setDialog(undefined);
  const actions = !readOnly && (
    <>
      <Button icon={Upload} onClick={() => setDialog("import")}>
        Import
      </Button>
      <Button icon={Plus} variant="primary" onClick={() => setDialog("new")}>
        New flow
      </Button>
    </>
  );

  return (
    <Page
      title="Flows"
      actions={actions}
      lead={
        <>
          The flow files in <code>{dir}</code>. Edit them here or in your editor.
        </>
      }
    >
      <Problem error={error} />
      {!data && !error && <Loading />}
      {data?.items.length === 0 && (
        <Empty icon={Workflow} title="No flows here yet">
          A flow is the states that a conversation can be in. Start from an example, a blank canvas, or a table of
          messages and labels.
        </Empty>
      )}
      <ul className="flow-cards plain-list">
        {data?.items.map((flow) => (
          <FlowCard key={flow.name} flow={flow} />
        ))}
      </ul>
      {dialog === "new" && <NewFlow onClose={close} />}
      {dialog === "import" && <ImportFlow onClose={close} />}
    </Page>
  );
}

function FlowCard({ flow }: { flow: FlowSummary }) {
  const title = flow.title || flow.name;
  return (
    <li className="card stack flow-card">
      <div className="row">
        <h2 className="grow truncate">
          <a href={`#${flowPlace(flow.name, "define")}`}>{title}</a>
        </h2>
        <FlowMenu name={flow.name} title={title} />
      </div>
      <p className="muted">{flow.error ? "Open it to see what is wrong." : flow.description}</p>
      <div className="row wrap">
        {flow.error ? <Badge tone="bad">Does not load</Badge> : <Evidence flow={flow.name} cases={flow.cases} />}
        {flow.problems > 0 && <Badge tone="warn">{count(flow.problems, "problem")}</Badge>}
      </div>
      <span className="muted small">
        {count(flow.states, "state")} · {count(flow.cases, "case")} · edited {ago(flow.modified_at)}
      </span>
    </li>
  );
}
