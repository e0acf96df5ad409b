// Draws on a canvas in metres, in the theme's colours. Lines keep their width on the screen.
import type { Vec } from "./types";

/** Colours are as in a style sheet, so they may name the theme's variables. Widths and dashes are in pixels. */
export interface Ink {
  fill?: string;
  stroke?: string;
  width?: number;
  dash?: number[];
  opacity?: number;
}

export interface Lettering {
  fill: string;
  /** In metres. */
  size: number;
  bold?: boolean;
  align?: "center" | "end";
}

/** No name needs more, and a log may have one of any length. */
const MOST_LETTERS = 24;

/** A pen suits one size and one theme. When either changes, it is replaced. */
export class Pen {
  readonly context: CanvasRenderingContext2D;
  /** The canvas's width on the page, the metres in one of the page's pixels, and the canvas's pixels in a metre. */
  readonly pixels: number;
  readonly pixel: number;
  readonly scale: number;
  readonly #element: HTMLCanvasElement;
  readonly #colours = new Map<string, string>();
  readonly #labels = new Map<string, HTMLCanvasElement>();

  /** The element is on the page, and so many metres wide. */
  constructor(element: HTMLCanvasElement, metres: number, canvas = element) {
    this.#element = element;
    this.pixels = element.clientWidth;
    this.pixel = metres / this.pixels;
    this.scale = element.width / metres;
    this.context = canvas.getContext("2d") as CanvasRenderingContext2D;
    this.context.lineCap = this.context.lineJoin = "round";
  }

  /** Returns a pen like this for a canvas that is not on the page, and by default of the same size. */
  offscreen({ width, height }: { width: number; height: number } = this.#element): Pen {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    return new Pen(this.#element, this.pixel * this.pixels, canvas);
  }

  /** Wipes the canvas, or starts it as a copy of another pen's, and puts the origin at its top left. */
  clear(backdrop?: Pen) {
    const { context, scale } = this;
    context.resetTransform();
    context.clearRect(0, 0, context.canvas.width, context.canvas.height);
    context.globalAlpha = 1;
    if (backdrop) context.drawImage(backdrop.context.canvas, 0, 0);
    context.scale(scale, scale);
  }

  /** Draws with the origin at a place, turned by an angle. */
  at({ x, y }: Vec, angle: number, draw: () => void) {
    this.context.translate(x, y);
    this.context.rotate(angle);
    draw();
    this.context.rotate(-angle);
    this.context.translate(-x, -y);
  }

  draw(path: Path2D, { fill, stroke, width = 1, dash = [], opacity = 1 }: Ink) {
    const { context, pixel } = this;
    context.globalAlpha = opacity;
    if (fill) {
      context.fillStyle = this.#colour(fill);
      context.fill(path);
    }
    if (stroke) {
      context.strokeStyle = this.#colour(stroke);
      context.lineWidth = width * pixel;
      context.setLineDash(dash.map((length) => length * pixel));
      context.stroke(path);
    }
  }

  /** Writes with the middle of the letters at a place, to the nearest pixel so that they are sharp. */
  write(text: string, at: Vec, lettering: Lettering) {
    const { context, scale } = this;
    const label = this.#label(text.slice(0, MOST_LETTERS), lettering);
    const x = Math.round(at.x * scale - label.width / (lettering.align === "end" ? 1 : 2));
    const y = Math.round(at.y * scale - label.height / 2);
    context.globalAlpha = 1;
    context.drawImage(label, x / scale, y / scale, label.width / scale, label.height / scale);
  }

  /** Setting a font is slow, so each text is written once, on a canvas of its own. */
  #label(text: string, { fill, size, bold }: Lettering): HTMLCanvasElement {
    const key = `${fill} ${size} ${bold} ${text}`;
    const known = this.#labels.get(key);
    if (known) return known;
    const font = `${bold ? 620 : 400} ${size * this.scale}px ${getComputedStyle(this.#element).fontFamily}`;
    this.context.font = font;
    const width = Math.ceil(this.context.measureText(text).width) || 1;
    const height = 2 * Math.ceil(size * this.scale);
    const { context } = this.offscreen({ width, height });
    Object.assign(context, { font, fillStyle: this.#colour(fill), textBaseline: "middle" });
    context.fillText(text, 0, height / 2);
    this.#labels.set(key, context.canvas);
    return context.canvas;
  }

  /** A canvas knows no variables, so the page works each colour out, once. */
  #colour(css: string): string {
    let colour = this.#colours.get(css);
    if (!colour) {
      this.#element.style.color = css;
      this.#colours.set(css, (colour = getComputedStyle(this.#element).color));
    }
    return colour;
  }
}

export const ORIGIN: Vec = { x: 0, y: 0 };

export function circle(radius: number, { x, y } = ORIGIN): Path2D {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

export function polyline(points: Vec[]): Path2D {
  const path = new Path2D();
  for (const { x, y } of points) path.lineTo(x, y);
  return path;
}

export const polar = (angle: number, reach: number, { x, y } = ORIGIN): Vec => ({
  x: x + Math.cos(angle) * reach,
  y: y + Math.sin(angle) * reach,
});

/** A colour that lets some of what lies under it through. */
export const faint = (colour: string, percent: number) => `color-mix(in srgb, ${colour} ${percent}%, transparent)`;
