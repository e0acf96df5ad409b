import { useEffect, useRef } from "react";

/** A larger step than this is a jump, and is not glided over. */
const GLIDE_STEPS = 180;
const GLIDE_MS = 70;
/** This near its target, a glide ends. */
const SETTLED_STEPS = 0.05;

/**
 * Follows a step that comes ten times a second, at the rate of the display and with no render. Easing twice evens out
 * the speed. It calls draw at each move of at least `least` steps, where it settles, and when draw is another.
 */
export function useGlide(target: number, least: number, draw: (step: number, moving: boolean) => void) {
  const eased = useRef({ once: target, twice: target, drawn: target, at: 0 });
  useEffect(() => {
    const state = eased.current;
    const jumps = target < state.twice || target - state.twice > GLIDE_STEPS;
    let frame = requestAnimationFrame(function move(now) {
      const share = 1 - Math.exp(-Math.min(now - state.at, GLIDE_MS) / GLIDE_MS);
      state.at = now;
      state.once += (target - state.once) * share;
      state.twice += (state.once - state.twice) * share;
      const moving = !jumps && target - state.twice >= SETTLED_STEPS;
      if (moving) frame = requestAnimationFrame(move);
      else state.once = state.twice = target;
      if (moving && state.twice - state.drawn < least) return;
      state.drawn = state.twice;
      draw(state.twice, moving);
    });
    return () => cancelAnimationFrame(frame);
  }, [target, least, draw]);
}
