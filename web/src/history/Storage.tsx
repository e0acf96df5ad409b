import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { post } from "../api/client";
import { refresh, useGet } from "../api/queries";
import { Button, Confirm, count, Dialog, download, Field, megabytes, Page, Problem, toast } from "../ui";

interface Tally {
  conversations: number;
  runs: number;
  browser_runs: number;
  suite_runs: number;
}

const allRuns = ({ runs, browser_runs, suite_runs }: Tally) => runs + browser_runs + suite_runs;
const describe = (tally: Tally) => `${count(tally.conversations, "conversation")} and ${count(allRuns(tally), "run")}`;

export function Storage() {
  const { data, error } = useGet<Tally & { turns: number; bytes: number }>(["storage"], "/storage");
  return (
    <Page
      title="Storage"
      lead={
        data
          ? `The history holds ${describe(data)}, in ${megabytes(data.bytes)}. Flows and cases are files, and are not part of it.`
          : "Counting…"
      }
    >
      <Problem error={error} />
      <Task title="Back up" about="One file with every conversation, decision and run. It holds no keys.">
        <Button icon={Download} onClick={() => download("/api/backup")}>
          Download a backup
        </Button>
      </Task>
      <Restore />
      <Prune />
    </Page>
  );
}

function Task({ title, about, children }: { title: string; about: string; children: ReactNode }) {
  return (
    <section className="card row wrap">
      <div className="grow">
        <h2>{title}</h2>
        <p className="muted">{about}</p>
      </div>
      {children}
    </section>
  );
}

function Restore() {
  const [open, setOpen] = useState(false);
  const [file, setFile] = useState<File>();
  async function restore() {
    const added = await post<Tally>("/restore", file, { headers: { "Content-Type": "application/octet-stream" } });
    toast(`Restored ${describe(added)}`);
    void refresh();
  }
  return (
    <Task title="Restore" about="Adds what a backup holds. Nothing that is here is changed or removed.">
      <Button onClick={() => setOpen(true)}>Restore a backup</Button>
      {open && (
        <Dialog
          title="Restore a backup"
          action="Restore"
          disabled={!file}
          onSubmit={restore}
          onClose={() => setOpen(false)}
        >
          <Field label="Backup file">
            <input type="file" onChange={(event) => setFile(event.target.files?.[0])} />
          </Field>
        </Dialog>
      )}
    </Task>
  );
}

function Prune() {
  const [days, setDays] = useState(90);
  const prune = (dry_run: boolean) => post<Tally>("/prune", { older_than_days: days, dry_run });
  const preview = useMutation({ mutationFn: () => prune(true) });
  async function remove() {
    toast(`Removed ${describe(await prune(false))}`);
    void refresh();
  }
  return (
    <>
      <Task title="Prune" about="Nothing is removed unless you ask. You see what would go first.">
        <select className="fit" aria-label="Age" value={days} onChange={(event) => setDays(Number(event.target.value))}>
          {[7, 30, 90, 365].map((n) => (
            <option key={n} value={n}>
              Older than {n} days
            </option>
          ))}
        </select>
        <Button busy={preview.isPending} onClick={() => preview.mutate()}>
          Prune…
        </Button>
      </Task>
      <Problem error={preview.error} />
      {preview.data && (
        <Confirm
          title="Prune the history?"
          action="Remove them"
          disabled={preview.data.conversations + allRuns(preview.data) === 0}
          onSubmit={remove}
          onClose={preview.reset}
        >
          {describe(preview.data)} are older than {days} days. Removing them cannot be undone.
        </Confirm>
      )}
    </>
  );
}
