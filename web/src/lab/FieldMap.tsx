import { memo, type MouseEvent, useMemo, useRef } from "react";
import { drawField, droneAt, PARKING_RADIUS, type Scene } from "./field";
import { DESTINATION_RADIUS, HEIGHT, WIDTH, within } from "./tape";
import { Trails } from "./trails";
import type { Vec } from "./types";
import { useGlide } from "./useGlide";
import { usePen } from "./usePen";

interface Props extends Scene {
  label: string;
  step: number;
  onSelect: (drone: number) => void;
}

const GRID = 80;
/** A drone flies about a metre a step. A move of less than this share of a pixel is not worth drawing. */
const LEAST_MOVE = 0.75;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** All that moves is on a canvas, over terrain that the browser draws once. */
export function FieldMap({ label, step: target, onSelect, ...scene }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const pen = usePen(canvas, WIDTH);
  const trails = useMemo(() => pen && new Trails(pen), [pen]);
  const step = within(scene.tape, target);
  useGlide(step, pen ? LEAST_MOVE / pen.scale : 0, (step, moving) => {
    const clock = moving && !reducedMotion.matches ? performance.now() / 1000 : 0;
    if (pen && trails) drawField(pen, trails, scene, step, clock);
  });

  function pointed({ nativeEvent: { offsetX, offsetY } }: MouseEvent) {
    return pen && droneAt(scene, step, { x: offsetX * pen.pixel, y: offsetY * pen.pixel });
  }

  return (
    <div className="lab-map lab-drawing" role="img" aria-label={label}>
      <Terrain destination={scene.track.start.destination} />
      <canvas
        ref={canvas}
        onMouseMove={(event) => (event.currentTarget.style.cursor = pointed(event) ? "pointer" : "")}
        onClick={(event) => {
          const drone = pointed(event);
          if (drone) onSelect(drone.index);
        }}
      />
    </div>
  );
}

const lines = (length: number, line: (at: number) => string) =>
  Array.from({ length: length / GRID - 1 }, (_, n) => line((n + 1) * GRID)).join("");
const grid = lines(WIDTH, (x) => `M${x} 0V${HEIGHT}`) + lines(HEIGHT, (y) => `M0 ${y}H${WIDTH}`);

const Terrain = memo(function Terrain({ destination: { x, y } }: { destination: Vec }) {
  return (
    <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`}>
      <path className="lab-grid" d={grid} />
      <g className="lab-destination" transform={`translate(${x} ${y})`}>
        <circle className="lab-halo" r={PARKING_RADIUS + 20} />
        <circle r={DESTINATION_RADIUS} />
        <path d="M-12 0h24M0-12v24" />
        <text y={PARKING_RADIUS + 20} dy="1.1em">
          Goal
        </text>
      </g>
    </svg>
  );
});

const legend = ["Asteroid", "Debris", "Unknown", "Chosen", "Unsafe"];

export function Legend() {
  return (
    <ul className="plain-list row wrap small muted lab-legend grow" aria-label="Legend">
      {legend.map((name) => (
        <li key={name} className={`lab-key-${name.toLowerCase()}`}>
          {name}
        </li>
      ))}
    </ul>
  );
}
