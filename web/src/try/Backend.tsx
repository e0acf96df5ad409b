import { Braces, CornerDownLeft, Timer, Zap } from "lucide-react";
import { useId, useState } from "react";
import type { Call, Conversation, Definition, Signal, Source, Values } from "../api/types";
import { allStates } from "../graph/ways";
import { Button, Dialog, Field } from "../ui";
import { begin } from "./api";
import { ancestry, hasApplication } from "./criteria";
import { DataField } from "./DataField";
import { pairs } from "./outcome";
import type { Sender } from "./useSend";

interface Props {
  flow: string;
  definition: Definition;
  conversation?: Conversation;
  sender: Sender;
  onBegin: (id: string) => void;
  onSent: () => void;
}

/** Lets a person play the application: start with data, answer actions and send events. */
export function Backend({ flow, definition, conversation, sender, onBegin, onSent }: Props) {
  const [dialog, setDialog] = useState<"start" | "event" | Call>();
  const events = eventsOf([definition, ...allStates(definition)]);
  const startable = !conversation && hasApplication(definition);
  if (!startable && events.length === 0 && !conversation?.due) return null;

  const declared = definition.data?.map(({ name, type }) => `${name} (${type})`).join(", ");
  const hint = declared ? `The flow takes ${declared}.` : "The flow declares no data.";
  const busy = sender.pending !== undefined;
  const onClose = () => setDialog(undefined);
  return (
    <div className="row wrap try-backend" role="group" aria-label="As the application">
      {startable && (
        <Button compact icon={Braces} disabled={busy} onClick={() => setDialog("start")}>
          Start with data
        </Button>
      )}
      {conversation &&
        awaited(definition, conversation).map((call) => (
          <Button
            key={call.id}
            compact
            variant="primary"
            icon={CornerDownLeft}
            disabled={busy}
            onClick={() => setDialog(call)}
          >
            Answer {call.name}
          </Button>
        ))}
      {events.length > 0 && (
        <Button compact icon={Zap} disabled={busy} onClick={() => setDialog("event")}>
          Send an event
        </Button>
      )}
      {conversation?.due && (
        <span className="row muted small try-backend">
          <Timer /> Timer at {new Date(conversation.due).toLocaleTimeString()}
        </span>
      )}
      {dialog === "start" && (
        <Start {...{ hint, onClose }} onStart={async (data) => onBegin((await begin(flow, data)).id)} />
      )}
      {dialog && dialog !== "start" && (
        <Send
          {...{ events, hint, onClose }}
          call={dialog === "event" ? undefined : dialog}
          onSend={(event) => sender.signal(event).then(onSent)}
        />
      )}
    </div>
  );
}

const eventsOf = (holders: Source[]) => [
  ...new Set(holders.flatMap(({ on = [] }) => on.flatMap(({ event = [] }) => event))),
];

/** The latest call of each action that has had no answer, if an active state would take one. */
function awaited(definition: Definition, { actions, turns = [], state }: Conversation): Call[] {
  const open = new Map(actions?.map((call) => [call.name, call]));
  for (const turn of turns) {
    open.delete(turn.event?.name.replace(/^(done|error)\./, "") ?? "");
    for (const call of turn.actions ?? []) open.set(call.name, call);
  }
  const heard = eventsOf([definition, ...state.flatMap((id) => ancestry(definition, id))]);
  const takes = (name: string) =>
    heard.some((event) => event === "*" || `${name}.`.startsWith(`${event.replace(/\.\*$/, "")}.`));
  return [...open.values()].filter(({ name }) => takes(`done.${name}`) || takes(`error.${name}`));
}

interface DialogProps {
  hint: string;
  onClose: () => void;
}

function Start({ hint, onStart, onClose }: DialogProps & { onStart: (data?: Values) => Promise<void> }) {
  const [data, setData] = useState<Values>();
  return (
    <Dialog title="Start with data" action="Start" onSubmit={() => onStart(data)} onClose={onClose}>
      <DataField label="Data" hint={hint} rows={5} onChange={setData} />
    </Dialog>
  );
}

interface SendProps extends DialogProps {
  events: string[];
  /** The action to answer, if any. */
  call?: Call;
  onSend: (event: Signal) => Promise<void>;
}

function Send({ events, call, hint, onSend, onClose }: SendProps) {
  const [name, setName] = useState(call ? `done.${call.name}` : "");
  const [data, setData] = useState<Values>();
  const list = useId();
  return (
    <Dialog
      title={call ? `Answer ${call.name}` : "Send an event"}
      action="Send the event"
      onSubmit={() => onSend({ name: name.trim(), data })}
      onClose={onClose}
    >
      {call && (
        <pre tabIndex={0}>
          {call.name}({pairs(call.args)})
        </pre>
      )}
      <Field label="Event" hint={call && `For a failure, send error.${call.name}.`}>
        <input required className="mono" list={list} value={name} onChange={({ target }) => setName(target.value)} />
      </Field>
      <datalist id={list}>
        {events
          .filter((event) => !event.includes("*"))
          .map((event) => (
            <option key={event} value={event} />
          ))}
      </datalist>
      <DataField label="Data" hint={hint} rows={5} onChange={setData} />
    </Dialog>
  );
}
