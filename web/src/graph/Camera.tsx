import { Panel, useReactFlow, useViewportStore } from "@xyflow/react";
import { Maximize2, Minimize2, Minus, Plus, Scan } from "lucide-react";
import { useEffect, useEffectEvent } from "react";
import { Button } from "../ui";
import type { Box } from "./level";

export const FIT = { padding: "20px", maxZoom: 1 } as const;
/** Below this zoom a state's name cannot be read. */
const READABLE = 0.5;

interface Props {
  /** The state to keep in sight, and where it is. */
  focus?: string;
  at?: Box;
  /** The whole flow is fitted whenever this changes. */
  fitKey?: unknown;
  expanded: boolean;
  onExpand: () => void;
}

/** Moves the view: by its buttons, and to follow the state in focus. */
export function Camera({ focus, at, fitKey, expanded, onExpand }: Props) {
  const { zoomIn, zoomOut, fitView, setCenter, getViewport } = useReactFlow();
  const width = useViewportStore((view) => view.width);
  const height = useViewportStore((view) => view.height);

  const reveal = useEffectEvent(() => {
    if (!at || !width) return;
    const { x, y, zoom } = getViewport();
    const [left, top] = [at.x * zoom + x, at.y * zoom + y];
    const inside = left >= 0 && top >= 0 && left + at.width * zoom <= width && top + at.height * zoom <= height;
    if (inside && zoom >= READABLE) return;
    const fitting = Math.min(width / at.width, height / at.height);
    void setCenter(at.x + at.width / 2, at.y + at.height / 2, {
      zoom: Math.min(fitting, zoom < READABLE ? 0.85 : zoom),
    });
  });
  useEffect(() => reveal(), [focus]);

  // Not on a change of height, which a notice or a list of problems causes while someone is typing.
  const fit = useEffectEvent(() => void fitView(FIT).then(() => reveal()));
  useEffect(() => fit(), [fitKey, width, expanded]);

  return (
    <Panel position="bottom-left" className="graph-controls">
      <Button variant="quiet" icon={Plus} label="Zoom in" onClick={() => zoomIn()} />
      <Button variant="quiet" icon={Minus} label="Zoom out" onClick={() => zoomOut()} />
      <Button variant="quiet" icon={Scan} label="Fit to view" onClick={() => fitView(FIT)} />
      <Button
        variant="quiet"
        icon={expanded ? Minimize2 : Maximize2}
        label={expanded ? "Shrink the graph" : "Expand the graph"}
        onClick={onExpand}
      />
    </Panel>
  );
}
