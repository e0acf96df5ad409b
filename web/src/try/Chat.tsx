import { Flag, LoaderCircle, Timer, Zap } from "lucide-react";
import { useEffect, useRef } from "react";
import type { Conversation, Definition, StoredTurn } from "../api/types";
import { allStates } from "../graph/ways";
import { flowPlace } from "../shell/location";
import { Badge } from "../ui";
import { Backend } from "./Backend";
import { Composer } from "./Composer";
import { firstStates, ancestry, suggestions } from "./criteria";
import { Marks } from "./Effects";
import { cause, pairs, reasons, stateNames, verdict } from "./outcome";
import { useSend } from "./useSend";

/** More would crowd out the conversation. */
const SUGGESTIONS = 4;

interface Props {
  flow: string;
  definition: Definition;
  /** Absent until the first message. */
  conversation?: Conversation;
  /** The turns that this conversation is a rerun of. */
  before?: StoredTurn[];
  inspected?: number;
  /** Without a number, the latest turn is inspected. */
  onInspect: (number?: number) => void;
  onBegin: (id: string) => void;
}

export function Chat({ flow, definition, conversation, before, inspected, onInspect, onBegin }: Props) {
  const sender = useSend(flow, conversation?.id, onBegin);
  const state = conversation?.state ?? firstStates(definition);
  const greeting = conversation?.greeting ?? likelyGreeting(definition);
  const turns = conversation?.turns ?? [];

  const log = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const shown = sender.pending ? null : log.current?.querySelector<HTMLElement>("[aria-pressed=true]");
    const bottom = shown ? shown.offsetTop + shown.offsetHeight + 16 : Infinity;
    log.current?.scrollTo({ top: Math.min(bottom - log.current.clientHeight, log.current.scrollHeight) });
  }, [turns.length, sender.pending]);

  const unreached = before?.filter(({ number }) => !turns.some((turn) => turn.number === number)) ?? [];
  return (
    <>
      <div ref={log} className="try-log" role="log" aria-label="Messages">
        {greeting && <p className="try-bubble">{greeting}</p>}
        {turns.map((turn) => (
          <Exchange
            key={turn.number}
            turn={turn}
            before={before?.find(({ number }) => number === turn.number)}
            inspected={turn.number === inspected}
            onInspect={() => onInspect(turn.number)}
          />
        ))}
        {sender.pending && (
          <>
            {typeof sender.pending === "string" && <p className="try-bubble try-said">{sender.pending}</p>}
            <p className="row muted small">
              <LoaderCircle className="spinner" /> Deciding…
            </p>
          </>
        )}
        {unreached.map((turn) => (
          <p key={turn.number} className="muted small try-unsent">
            Not sent again, as the conversation had ended: “{cause(turn)}”
          </p>
        ))}
      </div>
      {conversation?.done ? (
        <div className="try-composer row wrap">
          <Flag />
          <p className="grow">The conversation ended in {stateNames(state)}.</p>
          <a className="button primary" href={`#${flowPlace(flow, "try")}`}>
            Start again
          </a>
        </div>
      ) : conversation?.source === "app" ? (
        // A message from here would move a real user's conversation.
        <p className="try-composer muted">
          An application holds this conversation. Rerun a turn to carry on in a copy.
        </p>
      ) : (
        <Composer sender={sender} suggested={suggestions(definition, state, SUGGESTIONS)} onSent={() => onInspect()}>
          <Backend {...{ flow, definition, conversation, sender, onBegin }} onSent={() => onInspect()} />
        </Composer>
      )}
    </>
  );
}

/** The greeting of a conversation that has yet to begin, unless only the server can fill it in. */
function likelyGreeting(definition: Definition): string {
  const entered = new Set(firstStates(definition).flatMap((id) => ancestry(definition, id).reverse()));
  const text = [...entered].flatMap(({ collect, reply }) => (collect ? collect[0]?.ask : reply) || []).join(" ");
  const filled = definition.data || allStates(definition).some((state) => state.collect);
  return filled && text.includes("{{") ? "" : text;
}

interface ExchangeProps {
  turn: StoredTurn;
  before?: StoredTurn;
  inspected: boolean;
  onInspect: () => void;
}

function Exchange({ turn, before, inspected, onInspect }: ExchangeProps) {
  const { tone } = reasons[turn.reason];
  return (
    <>
      {turn.message ? (
        <p className="try-bubble try-said">{turn.message}</p>
      ) : (
        <p className="row muted small try-happened">
          {turn.event ? <Zap /> : <Timer />}
          <span>
            {cause(turn)} <span className="mono">{pairs(turn.event?.data)}</span>
          </span>
        </p>
      )}
      <button type="button" className="try-bubble try-reply" aria-pressed={inspected} onClick={onInspect}>
        <span className="sr-only">Inspect turn {turn.number}: </span>
        {turn.reply || <span className="muted">No reply</span>}
        <span className="row wrap try-badges">
          <Badge tone={turn.moved ? "accent" : "neutral"}>{stateNames(turn.state)}</Badge>
          <Badge tone={tone} title={turn.choice ? "The model's confidence in its pick" : undefined}>
            {verdict(turn)}
          </Badge>
          <Marks turn={turn} />
          {before && stateNames(before.state) !== stateNames(turn.state) && (
            <span className="muted small">was {stateNames(before.state)}</span>
          )}
        </span>
      </button>
    </>
  );
}
