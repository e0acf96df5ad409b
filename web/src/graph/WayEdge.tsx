import { BaseEdge, type Edge, type EdgeProps, getBezierPath } from "@xyflow/react";
import { memo } from "react";
import type { Way } from "./ways";

export type WayEdgeType = Edge<{
  way: Way;
  /** The height at which the edge goes round the states, if it cannot go straight. */
  lane?: number;
}>;

/** How far a detour keeps from its source and its target. They differ, so that ways in and ways out stay apart. */
const OUT = 16;
const IN = 22;
/** A hand-off runs this far below a transition between the same states. */
const HANDOFF_DROP = 16;

export const WayEdge = memo(function WayEdge(props: EdgeProps<WayEdgeType>) {
  const { sourceX, targetX, sourcePosition, targetPosition, data } = props;
  const after = data?.way.after;
  const drop = after === undefined ? 0 : HANDOFF_DROP;
  const [sourceY, targetY] = [props.sourceY + drop, props.targetY + drop];
  const tip = targetX - 6;
  const [curve, x, y] = getBezierPath({ sourceX, sourceY, sourcePosition, targetX: tip, targetY, targetPosition });
  const lane = data?.lane;
  const path = lane === undefined ? curve : `M${sourceX} ${sourceY}h${OUT}V${lane}H${targetX - IN}V${targetY}H${tip}`;
  return (
    <>
      <BaseEdge path={path} interactionWidth={14} />
      <path className="graph-arrow" d={`M${targetX} ${targetY}l-8 -4.5v9z`} />
      {after !== undefined && (
        <text className="graph-edge-label" x={x} y={lane ?? y}>
          after {after}
        </text>
      )}
    </>
  );
});
