import { useState } from "react";
import { del, get, path } from "../api/client";
import { queries, refresh, useReadOnly } from "../api/queries";
import type { FlowFile } from "../api/types";
import { navigate } from "../shell/location";
import { Confirm, download, Menu, toast } from "../ui";
import { NewFlow } from "./NewFlow";

export function FlowMenu({ name, title }: { name: string; title: string }) {
  const disabled = useReadOnly();
  const [copying, setCopying] = useState(false);
  const [doomed, setDoomed] = useState<FlowFile>();
  const address = path`/flows/${name}`;

  async function remove({ revision }: FlowFile) {
    await del(address + path`?revision=${revision}`);
    navigate("/flows");
    queries.removeQueries({ queryKey: ["flow", name] });
    await refresh("flows");
  }

  return (
    <>
      <Menu
        label={`Actions for ${title}`}
        items={[
          { label: "Make a copy", disabled, onSelect: () => setCopying(true) },
          { label: "Download the flow", onSelect: () => download(`/api${address}/download`) },
          { label: "Download its cases", onSelect: () => download(`/api${address}/download?cases=1`) },
          {
            label: "Delete",
            danger: true,
            disabled,
            onSelect: () => get<FlowFile>(address).then(setDoomed, (error: Error) => toast(error.message, "bad")),
          },
        ]}
      />
      {copying && <NewFlow copyOf={{ name, title }} onClose={() => setCopying(false)} />}
      {doomed && (
        <Confirm
          title={`Delete ${title}?`}
          action="Delete"
          onSubmit={() => remove(doomed)}
          onClose={() => setDoomed(undefined)}
        >
          <code>{doomed.file}</code> and its cases are removed from the folder. Its conversations stay in the history.
        </Confirm>
      )}
    </>
  );
}
