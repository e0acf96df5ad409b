import "./try.css";
import { MessageSquareOff, ScanSearch } from "lucide-react";
import { useEffect, useState } from "react";
import { refresh } from "../api/queries";
import type { Definition, FlowFile } from "../api/types";
import { FlowGraph } from "../graph/FlowGraph";
import { flowPlace, navigate, useParam } from "../shell/location";
import { Empty, Loading } from "../ui";
import { rerun, useConversation, usePinned, useTimedTurns } from "./api";
import { Chat } from "./Chat";
import { firstStates } from "./criteria";
import { Inspector } from "./Inspector";
import { Outdated } from "./Outdated";
import { Toolbar } from "./Toolbar";
import { useResume } from "./useResume";

export function Try({ file }: { file: FlowFile }) {
  return file.definition && <Workbench file={file} current={file.definition} />;
}

function Workbench({ file, current }: { file: FlowFile; current: Definition }) {
  const [id, setId] = useParam("conversation");
  useResume(file.name, id);
  const [number, setNumber] = useParam("turn");
  const [beforeId] = useParam("before");
  const [rerunFrom] = useParam("from");
  // The chat starts afresh for each conversation, but not as its own first message begins one.
  const [begun, setBegun] = useState({ id: "", chat: 0 });
  const chat = !id ? begun.chat + 1 : id === begun.id ? begun.chat : id;

  const { data: conversation, error } = useConversation(id);
  useTimedTurns(conversation);
  const before = useConversation(beforeId).data?.turns?.filter((turn) => turn.number >= Number(rerunFrom));
  const definition = usePinned(conversation) ?? current;
  useEffect(() => void refresh("conversation"), [file.revision]); // which may have become outdated

  const turns = conversation?.turns ?? [];
  const turn = turns.find((turn) => turn.number === Number(number)) ?? turns.at(-1);

  async function runAgain(from: number) {
    if (!id) return;
    const after = await rerun(id, from);
    navigate(flowPlace(file.name, "try", { conversation: after.id, turn: `${from}`, before: id, from: `${from}` }));
  }

  if (id && !conversation) {
    if (!error) return <Loading />;
    const restart = <a href={`#${flowPlace(file.name, "try")}`}>Start a new conversation</a>;
    return (
      <Empty icon={MessageSquareOff} title="This conversation cannot be opened" actions={restart}>
        {error.message}
      </Empty>
    );
  }

  return (
    <div className="try">
      <section className="try-chat" aria-label="Chat">
        <Toolbar flow={file.name} conversation={conversation} />
        {conversation && !conversation.current && (
          <Outdated key={`outdated ${id}`} {...{ conversation, current }} onRerun={runAgain} />
        )}
        <Chat
          key={chat}
          flow={file.name}
          {...{ definition, conversation, before }}
          inspected={turn?.number}
          onInspect={(number) => setNumber(number?.toString())}
          onBegin={(id) => {
            setBegun({ id, chat: begun.chat + 1 });
            setId(id);
          }}
        />
      </section>
      <div className="try-graph">
        <FlowGraph
          definition={definition}
          active={turn?.state ?? conversation?.state ?? firstStates(definition)}
          taken={turn?.transitions ?? turn?.transition}
        />
      </div>
      <section className="try-inspector" aria-label="Why it went there" key={`${id} ${turn?.number}`}>
        {turn ? (
          <Inspector
            {...{ file, turn }}
            before={before?.find(({ number }) => number === turn.number)}
            onRerun={() => runAgain(turn.number)}
          />
        ) : (
          <Empty icon={ScanSearch} title="Send a message to see why it goes where it does">
            Each turn shows what the model was asked, and how likely it found each option.
          </Empty>
        )}
      </section>
    </div>
  );
}
