import { ArrowRight, ArrowUp, Plus, X } from "lucide-react";
import type { Source, Transition } from "../api/types";
import { labelOf, type List } from "../graph/ways";
import { Badge } from "../ui";
import { useEditing } from "./editing";
import { changeList, disconnect } from "./edits";
import { Action, Group } from "./fields";
import { raised } from "./Items";

/** Lists some of a state's transitions, in the order in which they are tried. */
export function TransitionList({ from, list, value = [] }: { from: string; list: List; value?: Transition[] }) {
  const { edit, select } = useEditing();
  if (value.length === 0) return null;
  return (
    <ul className="plain-list define-destinations">
      {value.map((transition, index) => {
        const { target, when, examples } = transition;
        const label = labelOf(list, transition);
        const name = [target ?? "nowhere", label].filter(Boolean).join(", ");
        return (
          <li key={index} className="row">
            <button
              type="button"
              className="define-item grow"
              aria-label={`Transition to ${name}`}
              onClick={() => select({ from, list, index })}
            >
              <ArrowRight />
              <span className="grow truncate">
                {target ?? <em>stays</em>}
                {label && <span className="define-trigger muted small truncate">{label}</span>}
              </span>
              {(when || examples) && <Badge>own criteria</Badge>}
            </button>
            {list !== "to" && index > 0 && (
              <Action
                compact
                variant="quiet"
                icon={ArrowUp}
                label={`Try sooner: ${name}`}
                onClick={() => edit((flow) => changeList(flow, from, list, (old) => raised(old, index)))}
              />
            )}
            <Action
              compact
              variant="quiet"
              icon={X}
              label={`Disconnect ${name}`}
              onClick={() => edit((flow) => disconnect(flow, { from, list, index }))}
            />
          </li>
        );
      })}
    </ul>
  );
}

const KINDS: { list: List; text: string; blank: Transition }[] = [
  { list: "on", text: "On an event", blank: {} },
  { list: "always", text: "At once", blank: {} },
  { list: "after", text: "After a delay", blank: { delay: "30s" } },
];

/** The transitions that no message sets off. */
export function Automatic({ from, source }: { from: string; source: Source }) {
  const { edit, select } = useEditing();
  function add(list: List, blank: Transition) {
    edit((flow) => changeList(flow, from, list, (old) => [...old, blank]));
    select({ from, list, index: source[list]?.length ?? 0 });
  }
  return (
    <Group title="Without a message">
      {KINDS.map(({ list }) => (
        <TransitionList key={list} from={from} list={list} value={source[list]} />
      ))}
      <div className="row wrap define-add">
        {KINDS.map(({ list, text, blank }) => (
          <Action key={list} compact variant="quiet" icon={Plus} onClick={() => add(list, blank)}>
            {text}
          </Action>
        ))}
      </div>
    </Group>
  );
}
