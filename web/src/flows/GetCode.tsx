import { Download } from "lucide-react";
import { useState } from "react";
import { path } from "../api/client";
import { useCases, useGet, useStatus } from "../api/queries";
import type { FlowFile } from "../api/types";
import { flowPlace } from "../shell/location";
import { Button, download, Loading, Notice, Problem } from "../ui";
import { CopyButton } from "./CopyButton";
import { Evidence } from "./Evidence";

interface Exported {
  files: { path: string; text: string }[];
  notes: string[] | null;
}

const formats = [
  {
    to: "typescript",
    name: "TypeScript",
    about: "A project that runs this flow on XState, with its cases as tests that need no key.",
  },
  { to: "xstate", name: "XState", about: "The statechart alone, as a machine's JSON." },
  { to: "mermaid", name: "Mermaid", about: "A diagram, for a README or a wiki." },
] as const;

/** A large flow's data runs to megabytes, which would stall the page. Copies and downloads are whole. */
const PREVIEW_LENGTH = 100_000;

/** Previews a flow as code to take away. */
export function GetCode({ file }: { file: FlowFile }) {
  const [{ to, about }, setFormat] = useState<(typeof formats)[number]>(formats[0]);
  const cases = useCases(file.name);
  const provider = useStatus().data?.provider;
  // The TypeScript project records the model's answers to the cases, which a hosted one charges for.
  const [agreed, setAgreed] = useState<string>();
  const version = JSON.stringify([file.revision, cases.data?.revision, provider]);
  const paid = to === "typescript" && provider?.hosted && agreed !== version;
  const address = path`/flows/${file.name}/export?to=${to}`;
  const { data, error } = useGet<Exported>(["export", address, version], address, !cases.isPending && !paid);
  return (
    <section className="card stack" aria-label="Get code">
      <div className="row wrap">
        <h2>Get code</h2>
        <a href={`#${flowPlace(file.name, "test")}`} title="The latest whole run of its cases">
          <Evidence flow={file.name} cases={cases.data?.cases.length} />
        </a>
        <span className="grow" />
        <div className="row" role="group" aria-label="Format">
          {formats.map((format) => (
            <Button
              key={format.to}
              compact
              variant="quiet"
              aria-pressed={format.to === to}
              onClick={() => setFormat(format)}
            >
              {format.name}
            </Button>
          ))}
        </div>
        <Button variant="primary" icon={Download} disabled={!data} onClick={() => download(`/api${address}&zip=1`)}>
          Download ZIP
        </Button>
      </div>
      <p className="muted">{about}</p>
      <Problem error={error} />
      {data ? (
        <Files key={to} {...data} />
      ) : paid ? (
        <Notice actions={<Button onClick={() => setAgreed(version)}>Build the project</Button>}>
          Building it runs the cases on {provider.name} to record the answers, and so does each download.
        </Notice>
      ) : (
        !error && <Loading />
      )}
    </section>
  );
}

function Files({ files, notes }: Exported) {
  const [chosen, setChosen] = useState("README.md");
  const shown = files.find(({ path }) => path === chosen) ?? files[0];
  return (
    <>
      {notes && notes.length > 0 && (
        <Notice tone="warn">
          Before you use it:
          <ul className="flow-notes">
            {notes.map((note, i) => (
              <li key={i}>{note}</li>
            ))}
          </ul>
        </Notice>
      )}
      <div className="flow-code">
        {files.length > 1 && (
          <ul className="plain-list" aria-label="Files">
            {files.map(({ path }) => (
              <li key={path}>
                <Button
                  compact
                  variant="quiet"
                  title={path}
                  aria-pressed={path === shown?.path}
                  onClick={() => setChosen(path)}
                >
                  <span className="mono truncate">{path}</span>
                </Button>
              </li>
            ))}
          </ul>
        )}
        {shown && (
          <div key={shown.path} className="stack flow-preview">
            <div className="row">
              <h3 className="grow mono truncate">{shown.path}</h3>
              <CopyButton label={`Copy ${shown.path}`} text={shown.text} />
            </div>
            <pre tabIndex={0} role="region" aria-label="Preview">
              {shown.text.slice(0, PREVIEW_LENGTH)}
            </pre>
            {shown.text.length > PREVIEW_LENGTH && <p className="muted small">This is only the start of the file.</p>}
          </div>
        )}
      </div>
    </>
  );
}
