import "./history.css";
import { MessagesSquare, Trash2 } from "lucide-react";
import { useState } from "react";
import { del, path } from "../api/client";
import { queries, refresh, usePages } from "../api/queries";
import type { Conversation } from "../api/types";
import { flowPlace, useParam } from "../shell/location";
import { stateNames } from "../try/outcome";
import { ago, Badge, Button, Confirm, count, Empty, Page, toast } from "../ui";
import { FlowFilter } from "./FlowFilter";
import { Paged } from "./Paged";

const sources = { app: "Application", studio: "Studio" };

export function Conversations() {
  const [flow, setFlow] = useParam("flow");
  const [source = "", setSource] = useParam("source");
  const [doomed, setDoomed] = useState<Conversation>();
  const pages = usePages<Conversation>("conversations", { flow, source });

  async function remove({ id }: Conversation) {
    await del(path`/conversations/${id}`);
    queries.removeQueries({ queryKey: ["conversation", id] });
    toast("Deleted the conversation");
    void refresh("conversations");
  }

  const filters = (
    <>
      <FlowFilter value={flow} onChange={setFlow} />
      <select
        className="fit"
        aria-label="Source"
        value={source}
        onChange={(event) => setSource(event.target.value || undefined)}
      >
        <option value="">All sources</option>
        {Object.entries(sources).map(([id, label]) => (
          <option key={id} value={id}>
            {label}
          </option>
        ))}
      </select>
    </>
  );
  const empty = (
    <Empty icon={MessagesSquare} title={flow || source ? "No conversations match" : "No conversations yet"}>
      Those held in a flow’s Try tab, or by an application over the API, are kept here.
    </Empty>
  );

  return (
    <Page title="Conversations" lead="Everything said to your flows, newest first." actions={filters}>
      <Paged pages={pages} empty={empty}>
        {(items) => (
          <ul className="card plain-list history-list">
            {items.map((conversation) => (
              <Row key={conversation.id} conversation={conversation} onDelete={() => setDoomed(conversation)} />
            ))}
          </ul>
        )}
      </Paged>
      {doomed && (
        <Confirm
          title="Delete this conversation?"
          action="Delete"
          onSubmit={() => remove(doomed)}
          onClose={() => setDoomed(undefined)}
        >
          It has {count(doomed.turn_count, "turn")} with {doomed.flow}. Deleting it cannot be undone.
        </Confirm>
      )}
    </Page>
  );
}

function Row({ conversation, onDelete }: { conversation: Conversation; onDelete: () => void }) {
  const { id, flow, source, state, done, first_message, turn_count, updated_at } = conversation;
  return (
    <li className="row">
      <div className="grow">
        <a className="truncate history-title" href={`#${flowPlace(flow, "try", { conversation: id })}`}>
          {first_message || "No messages"}
        </a>
        <p className="muted small">
          {flow} · {sources[source]} · {count(turn_count, "turn")} ·{" "}
          <time dateTime={updated_at}>{ago(updated_at)}</time>
        </p>
      </div>
      <Badge tone={done ? "neutral" : "accent"}>
        {done && "Ended in "}
        {stateNames(state)}
      </Badge>
      <Button variant="quiet" icon={Trash2} label="Delete the conversation" onClick={onDelete} />
    </li>
  );
}
