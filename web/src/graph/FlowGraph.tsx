import "@xyflow/react/dist/base.css";
import "./graph.css";
import { Background, type OnConnect, type OnNodesChange, Panel, ReactFlow } from "@xyflow/react";
import { useCallback, useMemo, useState } from "react";
import type { Definition } from "../api/types";
import { Camera, FIT } from "./Camera";
import { edgesOf, type Marks, MAX_EDGES, nodesOf, stateId } from "./elements";
import { framesOf, outlineOf, place, type Positions } from "./layout";
import { routesOf } from "./routes";
import { StateNode, type StateNodeType } from "./StateNode";
import { useStable } from "./useStable";
import { WayEdge, type WayEdgeType } from "./WayEdge";
import { ANY, type Way } from "./ways";

/** The callbacks should keep their identity between renders, or every state is drawn again. */
interface Props extends Marks {
  definition: Definition;
  /** The whole flow is fitted into view whenever this changes. */
  fitKey?: unknown;
  onSelectState?: (id: string) => void;
  /** Called for the background, and for the node that stands for any state. */
  onSelectFlow?: () => void;
  onSelectWay?: (way: Way) => void;
  /** Makes states draggable. It gets the position of every state. */
  onMove?: (positions: Positions) => void;
  /** Lets ways be drawn. */
  onConnect?: (from: string, to: string) => void;
}

const nodeTypes = { state: StateNode };
const edgeTypes = { way: WayEdge };
const options = { hideAttribution: true };
const hints = { "node.a11yDescription.default": "Press Enter to select this state." };

/** Draws a flow, filling its parent. */
export function FlowGraph(props: Props) {
  const { definition, fitKey, onSelectState, onSelectFlow, onSelectWay, onMove, onConnect, ...marks } = props;
  const [expanded, setExpanded] = useState(false);
  const [dragged, setDragged] = useState<Positions>();
  const outline = useStable(outlineOf(definition));
  const placed = useMemo(() => place(outline), [outline]);
  const resting = useMemo(() => framesOf(outline, placed), [outline, placed]);
  const frames = useMemo(() => (dragged ? framesOf(outline, dragged) : resting), [outline, dragged, resting]);
  const routes = useMemo(() => routesOf(outline.ways, frames), [outline, frames]);
  const nodes = useStable(nodesOf(definition, frames, marks));
  const edges = useStable(edgesOf(routes, marks));

  const onNodesChange: OnNodesChange<StateNodeType> = useCallback(
    (changes) => {
      for (const change of changes) {
        if (change.type === "select" && change.selected) {
          const id = stateId(change.id);
          if (id === ANY) onSelectFlow?.();
          else onSelectState?.(id);
        } else if (change.type === "position" && change.position) {
          const id = stateId(change.id);
          const { origin = { x: 0, y: 0 }, line = [] } = resting.get(id) ?? {};
          const least = line.length > 1 ? 0 : -Infinity; // a child stays inside its parent
          const offset = (axis: "x" | "y") =>
            Math.max(least, Math.round((change.position?.[axis] ?? 0) - origin[axis]));
          const moved = new Map(placed).set(id, { x: offset("x"), y: offset("y") });
          setDragged(change.dragging ? moved : undefined);
          if (!change.dragging) onMove?.(moved);
        }
      }
    },
    [placed, resting, onSelectState, onSelectFlow, onMove],
  );
  const onEdgeClick = useCallback(
    (_: unknown, { data }: WayEdgeType) => data && onSelectWay?.(data.route.way),
    [onSelectWay],
  );
  const connect: OnConnect = useCallback(
    ({ source, target }) => onConnect?.(stateId(source), stateId(target)),
    [onConnect],
  );

  // Of several regions, the view follows the one that moved.
  const last = outline.ways.find(({ name }) => name === [marks.taken].flat().at(-1));
  const moved = marks.active?.find((id) => last && resting.get(id)?.line.includes(last.to));
  const focus = marks.selectedState ?? moved ?? marks.active?.[0];
  return (
    <div
      className={expanded ? "graph expanded" : "graph"}
      onKeyDown={(event) => event.key === "Escape" && setExpanded(false)}
    >
      <ReactFlow
        aria-label="Flow graph"
        nodes={nodes}
        edges={edges}
        nodeTypes={nodeTypes}
        edgeTypes={edgeTypes}
        onNodesChange={onNodesChange}
        onEdgeClick={onSelectWay && onEdgeClick}
        onPaneClick={onSelectFlow}
        onConnect={connect}
        nodesDraggable={!!onMove}
        nodesConnectable={!!onConnect}
        nodesFocusable={!!onSelectState}
        elementsSelectable={!!onSelectState}
        edgesFocusable={false}
        selectNodesOnDrag={false}
        connectOnClick={false}
        deleteKeyCode={null}
        selectionKeyCode={null}
        multiSelectionKeyCode={null}
        panActivationKeyCode={null}
        zIndexMode="manual"
        minZoom={0.1}
        fitView
        fitViewOptions={FIT}
        proOptions={options}
        ariaLabelConfig={hints}
      >
        <Background gap={20} />
        <Camera
          focus={focus}
          at={focus ? resting.get(focus) : undefined}
          fitKey={fitKey}
          expanded={expanded}
          onExpand={() => setExpanded(!expanded)}
        />
        {routes.length > MAX_EDGES && (
          <Panel position="bottom-right" className="muted small">
            Only the current state’s ways are drawn.
          </Panel>
        )}
      </ReactFlow>
    </div>
  );
}
