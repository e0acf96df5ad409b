import { useQuery } from "@tanstack/react-query";
import { MousePointerClick, Pencil, Play } from "lucide-react";
import { useState } from "react";
import { get, path } from "../api/client";
import type { Case, Definition, Run, Step, Values } from "../api/types";
import { pairs } from "../try/outcome";
import { Badge, Button, Confirm, Empty, Loading, Menu, Problem } from "../ui";
import type { Editing } from "./CaseEditor";
import type { Result } from "./report";
import type { Row } from "./rows";
import { replaceCase } from "./saveCases";
import { Stale } from "./Summary";
import { Trace } from "./Trace";
import type { Outcome } from "./useOutcomes";
import { ChangeBadge, Verdict } from "./Verdict";

interface Props {
  flow: string;
  definition: Definition;
  row?: Row;
  /** What has changed since the run that the row's outcome is from, unless the screen already says so. */
  stale: Run["stale"];
  locked: boolean;
  canRun: boolean;
  onRun: (name: string) => void;
  onEdit: (editing: Editing) => void;
}

/** One case: how it went, what it expects, and what can be done with it. */
export function CaseDetail({ flow, definition, row, stale, locked, canRun, onRun, onEdit }: Props) {
  const [deleting, setDeleting] = useState<Case>();
  if (!row) {
    return (
      <Empty icon={MousePointerClick} title="Choose a case">
        Its trace shows where each turn went, and why.
      </Empty>
    );
  }
  const { name, saved, outcome, tags } = row;
  const edit = saved && !locked ? (turn?: number) => onEdit({ from: saved, turn }) : undefined;
  return (
    <>
      <div className="row wrap">
        <div className="grow test-title">
          <h2>{name}</h2>
          <div className="row wrap">
            <Verdict worded result={outcome?.result} />
            <ChangeBadge change={outcome?.result.change} />
            {tags.map((tag) => (
              <Badge key={tag}>{tag}</Badge>
            ))}
          </div>
        </div>
        <div className="row">
          {saved && (
            <Button icon={Play} disabled={!canRun} onClick={() => onRun(name)}>
              Run this case
            </Button>
          )}
          {edit && (
            <>
              <Button icon={Pencil} label="Edit case" onClick={() => edit()} />
              <Menu
                label="More for this case"
                items={[
                  { label: "Duplicate", onSelect: () => onEdit({ from: saved, copy: true }) },
                  { label: "Delete", danger: true, onSelect: () => setDeleting(saved) },
                ]}
              />
            </>
          )}
        </div>
      </div>
      <Stale stale={stale} since="this case ran" />
      {outcome && <Recorded {...{ flow, definition, outcome }} onExpectation={edit} />}
      {saved && <Script saved={saved} />}
      {deleting && (
        <Confirm
          title="Delete this case?"
          action="Delete case"
          onSubmit={() => replaceCase(flow, deleting)}
          onClose={() => setDeleting(undefined)}
        >
          “{deleting.name}” is removed from the file. Past runs keep its outcomes.
        </Confirm>
      )}
    </>
  );
}

interface RecordedProps {
  flow: string;
  definition: Definition;
  outcome: Outcome;
  onExpectation?: (turn: number) => void;
}

function Recorded({ outcome: { run, index }, ...rest }: RecordedProps) {
  const { data, error } = useQuery({
    queryKey: ["trace", run, index],
    queryFn: ({ signal }) => get<Result>(path`/runs/${run}/cases/${index}`, { signal }),
    staleTime: Infinity,
  });
  if (error) return <Problem error={error} />;
  return data ? <Trace result={data} {...rest} /> : <Loading />;
}

/** The case as it is saved now. */
function Script({ saved }: { saved: Case }) {
  return (
    <>
      <h3>The case{saved.start && `, starting in ${saved.start}`}</h3>
      {setting(saved).map((line, i) => (
        <p key={i} className="muted small test-setting">
          {line}
        </p>
      ))}
      <ol className="test-script">
        {saved.turns.map((step, i) => (
          <li key={i}>
            <p>{input(step)}</p>
            <p className="muted small">{checks(step).join(" · ") || "No checks"}</p>
          </li>
        ))}
      </ol>
    </>
  );
}

const withData = (text: string, data?: Values) => (pairs(data) ? `${text} with ${pairs(data)}` : text);

function setting({ data, now, stubs = [] }: Case): string[] {
  return [
    ...(data ? [withData("Starts", data)] : []),
    ...(now ? [`The clock starts at ${now}`] : []),
    ...stubs.map(({ action, event, data }) => withData(`${action} is answered by ${event || `done.${action}`}`, data)),
  ];
}

const input = ({ say, event, data, wait }: Step) => say ?? (event ? withData(`Event ${event}`, data) : `Wait ${wait}`);

function checks(step: Step): string[] {
  const { state, moved, values, actions, reply_contains = [], reply_excludes = [], reply_matches } = step;
  return [
    ...(state ? [`Must be in ${state.join(" + ")}`] : []),
    ...(moved === undefined ? [] : [moved ? "Must move" : "Must stay"]),
    ...(values ? [`Must know ${pairs(values)}`] : []),
    ...(actions ? [`Must call ${actions.join(", ") || "no action"}`] : []),
    ...reply_contains.map((text) => `Reply contains “${text}”`),
    ...reply_excludes.map((text) => `Reply does not contain “${text}”`),
    ...(reply_matches ? [`Reply matches /${reply_matches}/`] : []),
  ];
}
