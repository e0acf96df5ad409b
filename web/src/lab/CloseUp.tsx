import { useLayoutEffect, useRef } from "react";
import { drawBody, drawCraft, drawPaths, TRUE_SIZE } from "./shapes";
import type { Inspection } from "./types";
import { usePen } from "./usePen";
import { colourOf } from "./words";

/** The metres that it shows, and where in them the drone is. */
const VIEW = { width: 280, height: 124, drone: { x: 70, y: 62 } };
const RINGS = [50, 100, 150, 200];

/** The drone's surroundings when it was asked, with its nose to the right. */
export function CloseUp({ inspection, drone }: { inspection: Inspection; drone: number }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const pen = usePen(canvas, VIEW.width);
  useLayoutEffect(() => {
    const { at, nose, contacts } = inspection.sensors;
    const heading = Math.atan2(nose.y, nose.x);
    pen?.clear();
    pen?.at(VIEW.drone, -heading, () =>
      pen.at({ x: -at.x, y: -at.y }, 0, () => {
        for (const thing of contacts ?? []) drawBody(pen, thing);
        drawPaths(pen, inspection);
        drawCraft(pen, at, heading, colourOf(drone), TRUE_SIZE);
      }),
    );
  }, [pen, inspection, drone]);
  return (
    <div className="lab-drawing" role="img" aria-label="The projected paths">
      <svg viewBox={`0 0 ${VIEW.width} ${VIEW.height}`}>
        {RINGS.map((reach) => (
          <circle key={reach} className="lab-grid" cx={VIEW.drone.x} cy={VIEW.drone.y} r={reach} />
        ))}
      </svg>
      <canvas ref={canvas} />
    </div>
  );
}
