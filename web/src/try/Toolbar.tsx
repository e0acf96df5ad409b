import { FlaskConical, History, Plus } from "lucide-react";
import { useState } from "react";
import { usePages, useReadOnly } from "../api/queries";
import type { Conversation } from "../api/types";
import { flowPlace, navigate } from "../shell/location";
import { ago, Button, Menu, toast } from "../ui";
import { exportConversation } from "./api";
import { SaveCase } from "./SaveCase";

const RECENT = 8;
const TITLE_LENGTH = 36;

export function Toolbar({ flow, conversation }: { flow: string; conversation?: Conversation }) {
  const [saving, setSaving] = useState(false);
  const readOnly = useReadOnly();
  const turns = conversation?.turns ?? [];
  const save = () =>
    conversation && exportConversation(conversation).catch((error: Error) => toast(error.message, "bad"));
  return (
    <div className="row try-toolbar">
      <Button
        variant="quiet"
        icon={Plus}
        label="New conversation"
        disabled={!conversation}
        onClick={() => navigate(flowPlace(flow, "try"))}
      />
      <Recent flow={flow} />
      <span className="grow" />
      {!readOnly && (
        <Button icon={FlaskConical} disabled={turns.length === 0} onClick={() => setSaving(true)}>
          Save as a case
        </Button>
      )}
      <Menu
        label="Conversation actions"
        items={[{ label: "Export as JSON", disabled: !conversation, onSelect: save }]}
      />
      {saving && <SaveCase flow={flow} turns={turns} data={conversation?.data} onClose={() => setSaving(false)} />}
    </div>
  );
}

function Recent({ flow }: { flow: string }) {
  const { items = [] } = usePages<Conversation>("conversations", { flow, source: "studio", limit: `${RECENT}` });
  const recent = items.map(({ id, first_message, updated_at }, i) => {
    const title = first_message.length > TITLE_LENGTH ? `${first_message.slice(0, TITLE_LENGTH)}…` : first_message;
    return {
      label: `${i + 1}. ${title || "No messages"} · ${ago(updated_at)}`,
      onSelect: () => navigate(flowPlace(flow, "try", { conversation: id })),
    };
  });
  const all = {
    label: "All conversations",
    onSelect: () => navigate(`/conversations?${new URLSearchParams({ flow })}`),
  };
  return (
    <Menu items={[...recent, all]} trigger={<Button variant="quiet" icon={History} label="Recent conversations" />} />
  );
}
