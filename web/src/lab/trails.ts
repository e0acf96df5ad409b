import { type Pen, polyline } from "./pen";
import type { Frame } from "./types";
import { colourOf } from "./words";

const TRAIL_FRAMES = 600;
/** A trail's tail moves on by so many frames at once, as all must then be drawn again. */
const TAIL_FRAMES = 10;

/** Where the drones have been, on a canvas of its own. As the mission goes on, only the new ends are drawn. */
export class Trails {
  readonly #pen: Pen;
  #drawn?: { first: Frame | undefined; last: number; selected: number };

  constructor(like: Pen) {
    this.#pen = like.offscreen();
    this.#pen.context.lineCap = "butt"; // round ends would overlap, and show as beads
  }

  /** Returns a pen whose canvas has the trails up to a frame. */
  upTo(frames: Frame[], last: number, selected: number): Pen {
    let from = Math.max(Math.floor((last - TRAIL_FRAMES) / TAIL_FRAMES) * TAIL_FRAMES, 0);
    const [first, drawn] = [frames[from], this.#drawn];
    if (drawn && drawn.first === first && drawn.selected === selected && drawn.last <= last) from = drawn.last;
    else this.#pen.clear();
    this.#drawn = { first, last, selected };
    if (from === last) return this.#pen;

    const added = frames.slice(from, last + 1);
    first?.drones.forEach((_, drone) => {
      const points = added.map(({ drones }) => ({ x: drones[drone]?.[0] ?? 0, y: drones[drone]?.[1] ?? 0 }));
      const weight = drone === selected ? { width: 2, opacity: 0.9 } : { width: 1.2, opacity: 0.45 };
      this.#pen.draw(polyline(points), { stroke: colourOf(drone), ...weight });
    });
    return this.#pen;
  }
}
