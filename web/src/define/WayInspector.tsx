import { Trash2 } from "lucide-react";
import type { Definition, Transition } from "../api/types";
import { allStates, lineage, parentsOf, stateOf, type Way } from "../graph/ways";
import { Button } from "../ui";
import { Actions } from "./Actions";
import { useEditing } from "./editing";
import { patchTransition } from "./edits";
import { Action, Check, Examples, Group, Picks, StateSelect, Text, Words } from "./fields";
import { Handoff } from "./Staying";
import { sourceOf } from "./tree";

export function WayInspector({ flow, way, onRemove }: { flow: Definition; way: Way; onRemove: () => void }) {
  const { select } = useEditing();
  const source = sourceOf(flow, way.from);
  const transition = way.list === "handoff" ? undefined : source?.[way.list]?.[way.index];
  return (
    <>
      <header className="row">
        <h2 className="grow">
          {way.from || "Any state"} → {way.to || "Any state"}
        </h2>
        <Action
          variant="quiet"
          icon={Trash2}
          label={`Remove ${transition ? "transition" : "hand-off"}`}
          onClick={onRemove}
        />
      </header>
      {transition ? (
        <TransitionFields flow={flow} way={way} transition={transition} />
      ) : (
        <Group>
          <p className="muted">A hand-off moves a conversation that keeps staying.</p>
          <Handoff id={way.from} stay={source?.stay} />
        </Group>
      )}
      <Group>
        <div className="row">
          <Button compact onClick={() => select(way.from)}>
            Open the source
          </Button>
          <Button compact onClick={() => select(way.to)}>
            Open the destination
          </Button>
        </div>
      </Group>
    </>
  );
}

function TransitionFields({ flow, way, transition }: { flow: Definition; way: Way; transition: Transition }) {
  const { ids, edit } = useEditing();
  const { from, list, index, to } = way;
  const set = (patch: Partial<Transition>, field?: string) =>
    edit((flow) => patchTransition(flow, way, patch), field && `${from} ${list} ${index} ${field}`);
  const bind = <K extends keyof Transition>(key: K) => ({
    value: transition[key],
    onChange: (value: Transition[K]) => set({ [key]: value }, key),
  });
  const states = allStates(flow);
  const names = [...(flow.data ?? []), ...states.flatMap(({ collect = [] }) => collect)].map(({ name }) => name);
  const inward = lineage(parentsOf(flow), to).includes(from, 1);

  return (
    <>
      <Group>
        {list === "to" && (
          <>
            <Text
              label="When"
              hint={`Replaces the criteria of ${to}, examples included, on this way alone.`}
              placeholder={stateOf(flow, to)?.when}
              {...bind("when")}
            />
            <Examples
              label="Examples"
              hint={transition.when ? undefined : `These add to those of ${to}.`}
              {...bind("examples")}
            />
          </>
        )}
        {list === "on" && (
          <Words label="Events" placeholder="done.find_order" hint="Any one of these takes it." {...bind("event")} />
        )}
        {list === "after" && (
          <Text label="Delay" line hint="Such as 30s or 1h30m, from when the state was entered." {...bind("delay")} />
        )}
        {list === "always" && (
          <p className="muted">It is taken as soon as the state has its values and the guard holds.</p>
        )}
        <Text
          label="Guard"
          code
          placeholder="order.total <= 50"
          hint="In CEL. While it is false, this way is closed."
          {...bind("if")}
        />
        <StateSelect
          label="Leads to"
          placeholder={list === "to" ? undefined : "Nowhere: it leaves no state"}
          value={transition.target}
          onChange={(target) =>
            set({ target, also: target ? transition.also?.filter((id) => id !== target) : undefined })
          }
        />
        {transition.target && (transition.also || states.some(({ parallel }) => parallel)) && (
          <Picks label="And, in other regions" options={ids.filter((id) => id !== to)} {...bind("also")} />
        )}
        {(inward || transition.internal) && <Check label={`Does not leave ${from}`} {...bind("internal")} />}
      </Group>
      <Group title="On the way">
        <Text label="Reply" placeholder="Said before the destination’s" {...bind("reply")} />
        {(names.length > 0 || transition.forget) && <Picks label="Forget" options={names} {...bind("forget")} />}
        <Actions noun="action" value={transition.do} onChange={(actions, field) => set({ do: actions }, field)} />
      </Group>
    </>
  );
}
