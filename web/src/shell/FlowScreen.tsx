import { FileQuestion } from "lucide-react";
import { ApiError } from "../api/client";
import { useFlow, useReadOnly } from "../api/queries";
import { Define } from "../define/Define";
import { FlowMenu } from "../flows/FlowMenu";
import { Use } from "../flows/Use";
import { Test } from "../test/Test";
import { Try } from "../try/Try";
import { Badge, Empty, Loading } from "../ui";
import { flowPlace } from "./location";

const tabs = [
  { id: "define", label: "Define", Screen: Define },
  { id: "try", label: "Try", Screen: Try },
  { id: "test", label: "Test", Screen: Test },
  { id: "use", label: "Use", Screen: Use },
] as const;

export function FlowScreen({ name, tab }: { name: string; tab: string }) {
  const { data: file, error } = useFlow(name);
  const readOnly = useReadOnly();
  if (error && (!file || (error instanceof ApiError && error.status === 404))) {
    return (
      <Empty icon={FileQuestion} title="This flow cannot be opened" actions={<a href="#/flows">See the flows</a>}>
        {error.message}
      </Empty>
    );
  }
  if (!file) return <Loading />;

  // A file that does not load can only be mended.
  const { id: shown, Screen } = (file.definition && tabs.find(({ id }) => id === tab)) || tabs[0];
  const title = file.definition?.name || name;
  return (
    <div className="flow-screen">
      <title>{`${title} · Turnout`}</title>
      <div className="flow-header">
        <div className="row grow">
          <h1 className="truncate">{title}</h1>
          <span className="muted mono small truncate flow-file">{file.file}</span>
          {readOnly && <Badge>Read-only</Badge>}
        </div>
        <nav className="flow-tabs" aria-label="Flow">
          {tabs.map(({ id, label }) => (
            <a key={id} href={`#${flowPlace(name, id)}`} aria-current={id === shown ? "page" : undefined}>
              {label}
            </a>
          ))}
        </nav>
        <div className="row grow flow-actions">
          <FlowMenu name={name} title={title} />
        </div>
      </div>
      <div className="flow-body">
        <Screen file={file} />
      </div>
    </div>
  );
}
