import { useEffect, useRef, useState } from "react";

/** A larger step than this is a jump, and is not glided over. */
const GLIDE_STEPS = 180;
const GLIDE_MS = 70;

/** Follows a step that comes ten times a second, at the rate of the display. Easing twice evens out the speed. */
export function useGlide(target: number): number {
  const [shown, setShown] = useState(target);
  const eased = useRef({ once: target, twice: target, at: 0 });
  useEffect(() => {
    const state = eased.current;
    const jumps = target < state.twice || target - state.twice > GLIDE_STEPS;
    let frame = requestAnimationFrame(function move(now) {
      const share = 1 - Math.exp(-Math.min(now - state.at, GLIDE_MS) / GLIDE_MS);
      state.at = now;
      state.once += (target - state.once) * share;
      state.twice += (state.once - state.twice) * share;
      if (jumps || target - state.twice < 0.05) state.once = state.twice = target;
      else frame = requestAnimationFrame(move);
      setShown(state.twice);
    });
    return () => cancelAnimationFrame(frame);
  }, [target]);
  return Math.min(shown, target);
}
