import { Network, Plus } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useCallback, useMemo, useState } from "react";
import { useCases, useReadOnly } from "../api/queries";
import type { Definition, FlowFile } from "../api/types";
import { FlowGraph } from "../graph/FlowGraph";
import { autoLayout, outlineOf, type Positions } from "../graph/layout";
import { useStable } from "../graph/useStable";
import { allStates, ANY, initialOf, parentsOf, stateOf, type WayPlace, waysOf } from "../graph/ways";
import { useParam } from "../shell/location";
import { Button, toast } from "../ui";
import { AddState } from "./AddState";
import type { Draft, Snapshot } from "./draft";
import { type Editing, EditingContext } from "./editing";
import { connect, deleteProblem, disconnect, moveStates, removeState, renamesBetween } from "./edits";
import { FlowInspector } from "./FlowInspector";
import { Problems } from "./Problems";
import { StateInspector } from "./StateInspector";
import { StateList } from "./StateList";
import { useProblems } from "./useProblems";
import { WayInspector } from "./WayInspector";

interface Props {
  file: FlowFile;
  draft: Draft;
  flow: Definition;
  now: Snapshot;
  controls: ReactNode;
}

/** The state list, the canvas and the inspector, around one selection. */
export function Editor({ file, draft, flow, now, controls }: Props) {
  const readOnly = useReadOnly();
  const cases = useCases(file.name);
  const [adding, setAdding] = useState<{ from?: string; inside: string }>();
  const [layouts, setLayouts] = useState(0);
  const { state, way, select } = useSelection(flow);

  const renames = renamesBetween(typeof now.saved === "string" ? flow : now.saved, flow);
  // Saving renames a state in the cases too, so their use of its old name is no problem.
  const found = useProblems(file, now.dirty ? flow : undefined);
  const problems = useStable(found.filter(({ state = ANY }) => !renames.has(state) || stateOf(flow, state)));
  const flagged = useMemo(() => problems.flatMap(({ state }) => state ?? []), [problems]);

  const ids = useStable(allStates(flow).map(({ id }) => id));
  const edit: Editing["edit"] = useCallback(
    (change, field) => {
      const { value } = draft.snapshot();
      if (typeof value !== "string") draft.change(change(value), field);
    },
    [draft],
  );
  const editing = useMemo(() => ({ ids, readOnly, edit, select }), [ids, readOnly, edit, select]);
  const selectFlow = useCallback(() => select(ANY), [select]);
  const move = useCallback((to: Positions) => edit((flow) => moveStates(flow, to)), [edit]);
  const link = useCallback((from: string, to: string) => edit((flow) => connect(flow, from, to)), [edit]);

  function addBeside() {
    const from = state && !state.final && !state.history ? state.id : initialOf(flow);
    setAdding({ from, inside: parentsOf(flow).get(from) ?? ANY });
  }

  function layOut() {
    move(autoLayout(outlineOf(flow)));
    setLayouts(layouts + 1);
  }

  function remove() {
    if (way) {
      edit((flow) => disconnect(flow, way));
      select(way.from);
    } else if (state) {
      const problem = cases.data
        ? deleteProblem(flow, state.id, cases.data.cases, renames)
        : "The cases have not loaded, and one may expect this state.";
      if (problem) toast(problem, "bad");
      else edit((flow) => removeState(flow, state.id));
    }
  }
  const removeOnKey = ({ key }: KeyboardEvent) => !readOnly && (key === "Delete" || key === "Backspace") && remove();

  return (
    <EditingContext value={editing}>
      {!readOnly && (
        <div className="define-toolbar row wrap">
          <Button icon={Plus} onClick={addBeside}>
            Add state
          </Button>
          <Button variant="quiet" icon={Network} onClick={layOut}>
            Auto-layout
          </Button>
          {controls}
        </div>
      )}
      <div className="define-panes">
        <StateList flow={flow} selected={way ? undefined : (state?.id ?? ANY)} flagged={flagged} />
        <section
          className="define-inspector"
          aria-label="Inspector"
          key={way ? `${way.from}\n${way.list}${way.index}` : state?.id}
        >
          {way ? (
            <WayInspector flow={flow} way={way} onRemove={remove} />
          ) : state ? (
            <StateInspector
              flow={flow}
              state={state}
              onRemove={remove}
              onAddInside={() => setAdding({ inside: state.id })}
            />
          ) : (
            <FlowInspector flow={flow} />
          )}
        </section>
        {/* Last, so that Tab goes from the list to the inspector without visiting every state. */}
        <div className="define-stage">
          <div className="define-canvas" tabIndex={-1} onKeyDown={removeOnKey}>
            <FlowGraph
              definition={flow}
              fitKey={layouts}
              flagged={flagged}
              selectedState={state?.id}
              selectedWay={way?.name}
              onSelectState={select}
              onSelectWay={select}
              onSelectFlow={selectFlow}
              onMove={readOnly ? undefined : move}
              onConnect={readOnly ? undefined : link}
            />
          </div>
          <Problems problems={problems} />
        </div>
      </div>
      {adding && <AddState flow={flow} {...adding} onClose={() => setAdding(undefined)} />}
    </EditingContext>
  );
}

/** What is being inspected. A state is kept in the address, so that it can be linked to. */
function useSelection(flow: Definition) {
  const [linked, setLinked] = useParam("state");
  const [selected, setSelected] = useState<string | WayPlace>(linked ?? ANY);
  const [seen, setSeen] = useState(linked);
  if (linked !== seen) {
    setSeen(linked);
    if (linked) setSelected(linked);
  }
  const [select] = useState(() => (what: string | WayPlace) => {
    setSelected(what);
    setLinked((typeof what === "string" && what) || undefined);
  });

  if (typeof selected === "string") return { state: stateOf(flow, selected), select };
  const same = ({ from, list, index }: WayPlace) =>
    from === selected.from && list === selected.list && index === selected.index;
  return { way: waysOf(flow).find(same), select };
}
