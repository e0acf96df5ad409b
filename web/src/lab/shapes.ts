// What the map and the close-up both draw. Units are metres.
import { circle, faint, ORIGIN, type Pen, polar, polyline } from "./pen";
import type { Inspection, Thing, Vec } from "./types";

const CRAFT_OUTLINE = [
  { x: 15, y: 0 },
  { x: -10, y: 10 },
  { x: -5, y: 0 },
  { x: -10, y: -10 },
];
/** In the close-up a drone is drawn this much smaller, which is about its true size. */
export const TRUE_SIZE = 0.75;

const UNKNOWN = "var(--unknown)";

/** A drone's colour as it is used for an outline or for words. */
export const legible = (colour: string) => `color-mix(in srgb, ${colour} 60%, var(--text))`;

export const cross = (arm: number) => new Path2D(`M${-arm} ${-arm}L${arm} ${arm}M${arm} ${-arm}L${-arm} ${arm}`);

function polygon(corners: Vec[]): Path2D {
  const path = polyline(corners);
  path.closePath();
  return path;
}

export function drawCraft(pen: Pen, at: Vec, heading: number, colour: string, size = 1) {
  const outline = polygon(CRAFT_OUTLINE.map(({ x, y }) => ({ x: x * size, y: y * size })));
  pen.at(at, heading, () => pen.draw(outline, { fill: colour, stroke: legible(colour) }));
}

/** A rough outline that keeps close to the circle that a drone would hit. Its id decides its shape. */
function drawRock(pen: Pen, { id, radius, class: kind }: Thing) {
  const seed = [...id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 997, 7);
  const corners = kind === "DEBRIS" ? 7 : 13;
  const outline = polygon(
    Array.from({ length: corners }, (_, n) =>
      polar(seed + (n / corners) * 2 * Math.PI, radius * (0.97 + 0.07 * Math.sin(seed * (n + 1) + n * n))),
    ),
  );
  if (kind === "DEBRIS") return pen.draw(outline, { fill: "var(--warn-soft)", stroke: "var(--warn)" });
  pen.draw(outline, { fill: "var(--rock)", stroke: "var(--rock-edge)" });
  const crater = { fill: "var(--rock-edge)", opacity: 0.35 };
  pen.draw(circle(radius * 0.22, polar(seed, radius * 0.52)), crater);
  pen.draw(circle(radius * 0.13, polar(seed + 2.4, radius * 0.52)), crater);
}

export function drawBody(pen: Pen, thing: Thing) {
  const { at, radius, velocity = ORIGIN } = thing;
  switch (thing.class) {
    case "DRONE":
      return drawCraft(pen, at, Math.atan2(velocity.y, velocity.x), "var(--line-strong)", TRUE_SIZE);
    case "UNKNOWN":
      return pen.draw(circle(radius, at), { fill: faint(UNKNOWN, 14), stroke: UNKNOWN, dash: [5, 5] });
    default:
      return pen.at(at, 0, () => drawRock(pen, thing));
  }
}

/** Where each action would lead. The chosen one is drawn last, so that it lies on top. */
export function drawPaths(pen: Pen, { prospects, pick }: Inspection) {
  const rank = (id: string) => Number(id === pick.option);
  for (const { id, path, unsafe } of prospects.toSorted((a, b) => rank(a.id) - rank(b.id))) {
    const chosen = id === pick.option;
    const colour = unsafe ? "var(--bad)" : chosen ? "var(--accent)" : "var(--muted)";
    const end = path.at(-1) ?? ORIGIN;
    pen.draw(polyline(path), { stroke: colour, width: chosen ? 2.5 : 1, dash: unsafe ? [3, 4] : [] });
    if (unsafe) pen.at(end, 0, () => pen.draw(cross(3), { stroke: colour, width: 1.5 }));
    else pen.draw(circle((chosen ? 3.5 : 2) * pen.pixel, end), { fill: colour });
  }
}
