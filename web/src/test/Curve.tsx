import { useEffect, useRef } from "react";
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { onThemeChange } from "../shell/theme";
import type { ThresholdRow } from "./report";

const HEIGHT = 240;

// The dashes tell the lines apart without their colours.
const series = [
  { key: "right_moves", label: "Right moves", token: "--good", dash: [] },
  { key: "wrong_moves", label: "Wrong moves", token: "--bad", dash: [] },
  { key: "wrong_stays", label: "Wrong stays", token: "--warn", dash: [6, 4] },
] as const;

interface Props {
  rows: ThresholdRow[];
  current: number;
  recommended: number;
}

/** Draws the rows. It is for the eye alone: a table beside it has the same figures. */
export function Curve({ rows, current, recommended }: Props) {
  const holder = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const element = holder.current!;
    // A canvas knows no tokens, so the element resolves them.
    const colour = (token: string) => () => {
      element.style.outlineColor = `var(${token})`;
      return getComputedStyle(element).outlineColor;
    };
    const faint = { stroke: colour("--line"), width: 1 };
    const axis = { stroke: colour("--muted"), grid: faint, ticks: faint };
    const marks = (plot: uPlot) => {
      if (current !== recommended) mark(plot, current, "now", colour("--muted")());
      mark(plot, recommended, "best", colour("--accent")());
    };
    const plot = new uPlot(
      {
        width: element.clientWidth,
        height: HEIGHT,
        padding: [20, 16, 0, 0],
        cursor: { y: false, drag: { x: false } },
        legend: { markers: { stroke: (_, i) => `var(${series[i - 1]?.token})` } },
        scales: { x: { time: false, range: [0, 1] }, y: { range: (_, __, most) => [0, Math.max(most, 1) * 1.05] } },
        axes: [axis, { ...axis, incrs: [1, 10, 100, 1e3, 1e4, 1e5].flatMap((n) => [n, 2 * n, 5 * n]) }],
        series: [
          { label: "Threshold" },
          ...series.map(({ label, token, dash }) => ({
            label,
            stroke: colour(token),
            dash: [...dash],
            width: 2,
            points: { show: false },
          })),
        ],
        hooks: { draw: [marks] },
      },
      [rows.map((row) => row.threshold), ...series.map(({ key }) => rows.map((row) => row[key]))],
      element,
    );

    const size = new ResizeObserver(() => plot.setSize({ width: element.clientWidth, height: HEIGHT }));
    size.observe(element);
    const unwatch = onThemeChange(() => plot.redraw());
    return () => {
      size.disconnect();
      unwatch();
      plot.destroy();
    };
  }, [rows, current, recommended]);

  return <div ref={holder} className="test-curve" aria-hidden />;
}

/** Draws an upright line at a threshold, under its label. */
function mark(plot: uPlot, threshold: number, label: string, colour: string) {
  const { ctx, bbox } = plot;
  const x = plot.valToPos(threshold, "x", true);
  ctx.save();
  ctx.fillStyle = colour;
  ctx.textAlign = "center";
  ctx.textBaseline = "bottom";
  ctx.fillRect(x, bbox.top, uPlot.pxRatio, bbox.height);
  ctx.fillText(label, x, bbox.top - 2 * uPlot.pxRatio);
  ctx.restore();
}
