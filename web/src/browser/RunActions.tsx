import { useMutation } from "@tanstack/react-query";
import { ListPlus, RotateCw, Square } from "lucide-react";
import { useState } from "react";
import { del, path, post } from "../api/client";
import { refresh, useReadOnly } from "../api/queries";
import { navigate } from "../shell/location";
import { Button, Confirm, download, Menu, toast } from "../ui";
import { runAddress, useStart } from "./runs";
import { SaveCase } from "./SaveCase";
import type { BrowserRun, Spec } from "./types";

const complain = { onError: (error: Error) => toast(error.message, "bad") };

export function RunActions({ run: { id, status, source, spec, success } }: { run: BrowserRun }) {
  const readOnly = useReadOnly();
  const [dialog, setDialog] = useState<"save" | "delete">();
  const start = useStart();
  const stop = useMutation({ mutationFn: () => post(path`/browser/runs/${id}/stop`), ...complain });
  const close = () => setDialog(undefined);
  const edit = () => navigate(path`/browser?from=${id}`);

  function again(spec: Spec) {
    if (!spec.secrets?.length) return start.mutate(spec, complain);
    edit();
    toast("Secrets are not stored. Enter them again.", "accent");
  }

  async function remove() {
    await del(path`/browser/runs/${id}`);
    void refresh("browser/runs");
    navigate("/browser");
  }

  if (status === "running") {
    if (source === "suite") return null; // it stops with its suite
    return (
      <Button variant="danger" icon={Square} busy={stop.isPending} onClick={() => stop.mutate()}>
        Stop
      </Button>
    );
  }
  return (
    <div className="row">
      {spec && (
        <Button icon={RotateCw} busy={start.isPending} onClick={() => again(spec)}>
          Run again
        </Button>
      )}
      {spec && !readOnly && (
        <Button variant={success ? "primary" : undefined} icon={ListPlus} onClick={() => setDialog("save")}>
          Save as a case
        </Button>
      )}
      <Menu
        label="More"
        items={[
          { label: "Download the log", onSelect: () => download(runAddress(id, "download")) },
          ...(spec ? [{ label: "Change and run again", onSelect: edit }] : []),
          ...(source === "suite" ? [] : [{ label: "Delete", danger: true, onSelect: () => setDialog("delete") }]),
        ]}
      />
      {dialog === "save" && <SaveCase run={id} onClose={close} />}
      {dialog === "delete" && (
        <Confirm title="Delete this run?" action="Delete" onSubmit={remove} onClose={close}>
          Its log and pictures cannot be brought back.
        </Confirm>
      )}
    </div>
  );
}
