import { type RefObject, useEffect, useState } from "react";
import { onThemeChange } from "../shell/theme";
import { Pen } from "./pen";

/** A pen for a canvas that is so many metres wide. It is a new one whenever the canvas must be drawn afresh. */
export function usePen(ref: RefObject<HTMLCanvasElement | null>, metres: number): Pen | undefined {
  const [pen, setPen] = useState<Pen>();
  useEffect(() => {
    const canvas = ref.current;
    if (!canvas) return;
    const renew = () => {
      canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
      canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
      setPen(canvas.width && canvas.height ? new Pen(canvas, metres) : undefined);
    };
    const size = new ResizeObserver(renew);
    size.observe(canvas);
    const unwatch = onThemeChange(renew);
    window.addEventListener("resize", renew); // as at a zoom, which changes the pixels and not the size
    return () => {
      size.disconnect();
      unwatch();
      window.removeEventListener("resize", renew);
    };
  }, [ref, metres]);
  return pen;
}
