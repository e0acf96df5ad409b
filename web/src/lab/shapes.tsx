// What the map and the close-up both draw. Units are metres.
import { memo } from "react";
import type { Inspection, Thing, Vec } from "./types";

export const points = (path: Vec[]) => path.map(({ x, y }) => `${x},${y}`).join(" ");
export const place = ({ x, y }: Vec) => `translate(${x} ${y})`;

/** A rough outline that keeps close to the circle that a drone would hit. */
const Rock = memo(function Rock({ id, radius, jagged }: { id: string; radius: number; jagged: boolean }) {
  const seed = [...id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 997, 7);
  const corners = jagged ? 7 : 13;
  const polar = (angle: number, reach: number) => ({ x: Math.cos(angle) * reach, y: Math.sin(angle) * reach });
  const outline = Array.from({ length: corners }, (_, n) =>
    polar(seed + (n / corners) * 2 * Math.PI, radius * (0.97 + 0.07 * Math.sin(seed * (n + 1) + n * n))),
  );
  const crater = (angle: number, size: number) => {
    const { x, y } = polar(seed + angle, radius * 0.52);
    return <circle className="lab-crater" cx={x} cy={y} r={radius * size} />;
  };
  return (
    <>
      <polygon points={points(outline)} />
      {!jagged && crater(0, 0.22)}
      {!jagged && crater(2.4, 0.13)}
    </>
  );
});

export function Body({ thing: { id, at, velocity, radius, class: kind } }: { thing: Thing }) {
  return (
    <g className={`lab-${kind.toLowerCase()}`} transform={place(at)}>
      {kind === "UNKNOWN" && <circle className="lab-pulse" r={radius} />}
      {kind === "DRONE" && velocity && <Craft heading={Math.atan2(velocity.y, velocity.x)} />}
      {kind === "UNKNOWN" || kind === "DRONE" ? (
        <circle r={radius} />
      ) : (
        <Rock id={id} radius={radius} jagged={kind === "DEBRIS"} />
      )}
      <text dy="0.35em">{kind === "UNKNOWN" ? `${id} ?` : id}</text>
    </g>
  );
}

export function Craft({ heading }: { heading: number }) {
  return <path className="lab-craft" d="M15 0-10 10-5 0-10-10Z" transform={`rotate(${(heading * 180) / Math.PI})`} />;
}

/** Where each action would lead. The chosen one is drawn last, so that it lies on top. */
export function Paths({ inspection: { prospects, pick } }: { inspection: Inspection }) {
  const chosen = (id: string) => Number(id === pick.option);
  return prospects
    .toSorted((a, b) => chosen(a.id) - chosen(b.id))
    .map(({ id, path, unsafe }) => (
      <g key={id} className={`lab-path${unsafe ? " unsafe" : ""}${chosen(id) ? " chosen" : ""}`}>
        <polyline points={points(path)} />
        <path transform={place(path.at(-1) ?? { x: 0, y: 0 })} d={unsafe ? "M-3-3 3 3M3-3-3 3" : "M0 0h.01"} />
      </g>
    ));
}
