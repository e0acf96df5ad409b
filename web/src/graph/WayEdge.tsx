import { BaseEdge, type Edge, type EdgeProps } from "@xyflow/react";
import { memo } from "react";
import { LINE_HEIGHT, linesOf } from "./labels";
import type { Route } from "./routes";

export type WayEdgeType = Edge<{ route: Route }>;

export const WayEdge = memo(function WayEdge({ data }: EdgeProps<WayEdgeType>) {
  if (!data) return null;
  const { way, path, end, label } = data.route;
  return (
    <>
      <BaseEdge path={path} interactionWidth={14} />
      <path className="graph-arrow" d={`M${end.x} ${end.y}l-8 -4.5v9z`} />
      {label && (
        <g className="graph-edge-label">
          <title>{way.label}</title>
          {linesOf(way.label).map((line, i, { length }) => (
            <text key={i} x={label.x} y={label.y + (i - (length - 1) / 2) * LINE_HEIGHT}>
              {line}
            </text>
          ))}
        </g>
      )}
    </>
  );
});
