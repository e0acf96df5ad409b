import {
  Cloud,
  Cpu,
  Database,
  Globe,
  Inbox,
  ListChecks,
  type LucideIcon,
  MessagesSquare,
  Plug,
  Radar,
  SunMoon,
  Workflow,
} from "lucide-react";
import { useBrowserRuns, useFlows } from "../api/queries";
import type { Status } from "../api/types";
import { Button, Menu } from "../ui";
import { flowPlace } from "./location";
import { setTheme, themes } from "./theme";

const RECENT_FLOWS = 5;

export function Sidebar({ status, section, flow }: { status: Status; section: string; flow?: string }) {
  const recent = useFlows()
    .data?.items.toSorted((a, b) => Date.parse(b.modified_at) - Date.parse(a.modified_at))
    .slice(0, RECENT_FLOWS);
  const waiting = useBrowserRuns().items?.filter((run) => run.pending).length;
  const link = (id: string, label: string, Icon: LucideIcon, approvals = 0) => (
    <a href={`#/${id}`} aria-current={section === id && !flow ? "page" : undefined} title={label}>
      <Icon />
      <span className="sidebar-label">{label}</span>
      {approvals > 0 && (
        <span className="sidebar-count">
          {approvals}
          <span className="sr-only"> to approve</span>
        </span>
      )}
    </a>
  );
  const { name, model, hosted } = status.provider;

  return (
    <header className="sidebar">
      <a className="sidebar-brand" href="#/flows">
        <img src="icon.svg" alt="" width={24} height={24} />
        <span className="sidebar-label">Turnout</span>
      </a>
      <nav aria-label="Studio">
        {link("flows", "Flows", Workflow)}
        {recent?.map((item) => (
          <a
            key={item.name}
            className="sidebar-flow"
            href={`#${flowPlace(item.name, "define")}`}
            aria-current={item.name === flow ? "page" : undefined}
          >
            <span className="truncate">{item.title || item.name}</span>
          </a>
        ))}
        {link("conversations", "Conversations", MessagesSquare)}
        {link("review", "Review", Inbox)}
        {link("browser", "Browser", Globe, waiting)}
        {link("suites", "Suites", ListChecks)}
        {link("lab", "Lab", Radar)}
        <span className="grow" />
        {link("connect", "Connect", Plug)}
        {link("storage", "Storage", Database)}
      </nav>
      <div className="row sidebar-foot">
        <a className="sidebar-provider grow" href="#/connect" title="The model that decides">
          {hosted ? <Cloud /> : <Cpu />}
          <span className="grow">
            <strong className="truncate">{name}</strong>
            <span className="truncate muted small">{model}</span>
          </span>
        </a>
        <Menu
          trigger={<Button variant="quiet" icon={SunMoon} label="Theme" />}
          items={themes.map((theme) => ({ label: theme, onSelect: () => setTheme(theme) }))}
        />
      </div>
    </header>
  );
}
