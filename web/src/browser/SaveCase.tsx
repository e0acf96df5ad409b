import { useState } from "react";
import { path, post } from "../api/client";
import { refresh, useGet } from "../api/queries";
import { navigate } from "../shell/location";
import { suitePlace, useSuites } from "../suites/api";
import type { Suite } from "../suites/types";
import { Dialog, Field, Problem, toast } from "../ui";
import { joinChecks, splitChecks } from "./checks";
import { CheckRows, checksOf } from "./rows";
import type { CaseDraft, Pair } from "./types";

const TITLE = "Save as a case";

interface Props {
  run: string;
  onClose: () => void;
}

export function SaveCase({ run, onClose }: Props) {
  const draft = useGet<CaseDraft>(["case-draft", run], path`/browser/runs/${run}/case`);
  const suites = useSuites();
  if (draft.data && suites.data)
    return <CaseForm {...{ run, onClose }} draft={draft.data} suites={suites.data.items} />;
  const error = draft.error ?? suites.error;
  return (
    error && (
      <Dialog title={TITLE} onClose={onClose}>
        <Problem error={error} />
      </Dialog>
    )
  );
}

function CaseForm({ run, draft, suites, onClose }: Props & { draft: CaseDraft; suites: Suite[] }) {
  const writable = suites.filter(({ error, file }) => !error && !file.endsWith(".jsonl"));
  const own = splitChecks(draft.expect);
  const offered = [...own, ...splitChecks(draft.suggested)];
  const [name, setName] = useState(draft.name);
  const [suite, setSuite] = useState(writable.find(({ demo }) => !demo)?.file ?? "");
  const [newSuite, setNewSuite] = useState("site");
  const [ticked, setTicked] = useState(offered.map((_, i) => i < own.length));
  const [written, setWritten] = useState<Pair[]>([]);
  const [secrets, setSecrets] = useState(draft.secrets ?? []);
  const [allow, setAllow] = useState(false);

  const expect = joinChecks([...offered.filter((_, i) => ticked[i]).map(({ alone }) => alone), checksOf(written)]);
  const unchecked = Object.keys(expect).length === 0;

  async function save() {
    const body = { suite: suite || newSuite.trim(), name: name.trim(), expect, secrets, allow_irreversible: allow };
    const { file } = await post<Suite>(path`/browser/runs/${run}/case`, body);
    await refresh("suites");
    toast(`Saved the case in ${file}`);
    navigate(suitePlace(file));
  }

  return (
    <Dialog wide title={TITLE} action="Save the case" disabled={unchecked} onSubmit={save} onClose={onClose}>
      <Field label="Name">
        <input required value={name} onChange={(event) => setName(event.target.value)} />
      </Field>
      <div className="case-fields">
        <Field label="Suite">
          <select value={suite} onChange={(event) => setSuite(event.target.value)}>
            {writable.map(({ file }) => (
              <option key={file}>{file}</option>
            ))}
            <option value="">A new suite</option>
          </select>
        </Field>
        {!suite && (
          <Field label="Name of the new suite">
            <input required value={newSuite} onChange={(event) => setNewSuite(event.target.value)} />
          </Field>
        )}
      </div>
      <fieldset className="group">
        <legend>
          Checks <span className="muted small">Tick those that prove the task done. A case needs at least one.</span>
        </legend>
        {offered.map(({ wording }, i) => (
          <label key={i} className="row case-check">
            <input
              type="checkbox"
              checked={ticked[i]}
              onChange={(event) => setTicked(ticked.with(i, event.target.checked))}
            />
            <span className="grow">{wording}</span>
            <span className="muted small">{i < own.length ? "from the run" : "from the last page"}</span>
          </label>
        ))}
        <CheckRows kinds={["text", "no_text", "url", "answer"]} rows={written} onChange={setWritten} />
      </fieldset>
      {secrets.map((secret, i) => (
        <Field
          key={secret.name}
          label={`Variable for the secret “${secret.name}”`}
          hint="The case reads it from the environment. Its value is not saved."
        >
          <input
            required
            value={secret.env}
            onChange={(event) => setSecrets(secrets.with(i, { ...secret, env: event.target.value }))}
          />
        </Field>
      ))}
      {draft.irreversible && (
        <label className="notice row tone-warn">
          <input type="checkbox" checked={allow} onChange={(event) => setAllow(event.target.checked)} />
          <span className="grow">
            <strong>Allow irreversible steps.</strong> This run took one. A suite asks nobody, so without this the case
            stops there and fails.
          </span>
        </label>
      )}
    </Dialog>
  );
}
