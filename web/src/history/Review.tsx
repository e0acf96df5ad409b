import "./history.css";
import { useMutation } from "@tanstack/react-query";
import { BookmarkPlus, FlaskConical, Inbox, X } from "lucide-react";
import { useState } from "react";
import { get, path } from "../api/client";
import { usePages, useReadOnly } from "../api/queries";
import type { Conversation, StoredTurn } from "../api/types";
import { flowPlace, useParam } from "../shell/location";
import { AddExample } from "../try/AddExample";
import { dismiss } from "../try/api";
import { explanation, headline, reasons } from "../try/outcome";
import { SaveCase } from "../try/SaveCase";
import { ago, Badge, Button, Empty, Page, Problem } from "../ui";
import { FlowFilter } from "./FlowFilter";
import { Paged } from "./Paged";

type Doubt = StoredTurn & { flow: string };

export function Review() {
  const [flow, setFlow] = useParam("flow");
  const pages = usePages<Doubt>("review", { flow });
  const empty = (
    <Empty icon={Inbox} title="Nothing to review">
      When a message fits no destination, or the model is unsure of it, it waits here.
    </Empty>
  );
  return (
    <Page
      title="Review"
      lead="Messages that a flow could not place. An example teaches it; a case keeps it right."
      actions={<FlowFilter value={flow} onChange={setFlow} />}
    >
      <Paged pages={pages} empty={empty}>
        {(items) => (
          <ul className="card plain-list history-list">
            {items.map((turn) => (
              <Row key={`${turn.conversation} ${turn.number}`} turn={turn} />
            ))}
          </ul>
        )}
      </Paged>
    </Page>
  );
}

function Row({ turn }: { turn: Doubt }) {
  const { flow, conversation, number } = turn;
  const readOnly = useReadOnly();
  const [adding, setAdding] = useState(false);
  const settle = useMutation({ mutationFn: () => dismiss(turn) });
  // A message is judged in the light of the earlier ones, so its case needs them too.
  const leadUp = useMutation({
    async mutationFn() {
      const { turns = [], data } = await get<Conversation>(path`/conversations/${conversation}`);
      return { data, turns: turns.filter((earlier) => earlier.number <= number) };
    },
  });
  const { label, tone } = reasons[turn.reason];
  return (
    <li className="stack">
      <div className="row wrap">
        <div className="grow history-doubt">
          <a
            className="history-title try-quote"
            href={`#${flowPlace(flow, "try", { conversation, turn: `${number}` })}`}
          >
            {turn.message}
          </a>
          <p className="muted small">
            <Badge tone={tone}>{label}</Badge> {explanation(turn)}
          </p>
          <p className="muted small">
            {flow} · {headline(turn)} · <time dateTime={turn.at}>{ago(turn.at)}</time>
          </p>
        </div>
        {!readOnly && (
          <>
            <Button compact icon={BookmarkPlus} onClick={() => setAdding(true)}>
              Add as an example
            </Button>
            <Button compact icon={FlaskConical} onClick={() => leadUp.mutate()}>
              Save as a case
            </Button>
          </>
        )}
        <Button
          compact
          variant="quiet"
          icon={X}
          label="Dismiss"
          busy={settle.isPending}
          onClick={() => settle.mutate()}
        />
      </div>
      <Problem error={settle.error ?? leadUp.error} />
      {adding && <AddExample {...{ flow, turn }} onSaved={settle.mutate} onClose={() => setAdding(false)} />}
      {leadUp.data && <SaveCase flow={flow} {...leadUp.data} onSaved={settle.mutate} onClose={leadUp.reset} />}
    </li>
  );
}
