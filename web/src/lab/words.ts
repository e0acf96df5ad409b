// What the lab calls things. Whatever is code says so.
import type { Tone } from "../ui";
import type { Chooser, Crew, Pilot, Planner, Track } from "./types";

export const pilots: Record<Pilot, string> = {
  rules: "Rules (code)",
  baseline: "Baseline (code)",
  random: "Random (code)",
  model: "Model",
};

export const planners: Record<Planner, string> = {
  off: "Off",
  route: "Route (code)",
  cautious: "Cautious (code)",
  llm: "Text model",
};

export const choosers: Record<Chooser, { words: string; tone: Tone }> = {
  model: { words: "By the model", tone: "accent" },
  code: { words: "By code", tone: "neutral" },
  shield: { words: "By the shield", tone: "warn" },
  takeover: { words: "Code took over", tone: "bad" },
};

export const letter = (index: number) => String.fromCharCode(65 + index);

/** "TURN_LEFT" as "Turn left". */
export const plain = (constant: string) => constant.charAt(0) + constant.slice(1).toLowerCase().replaceAll("_", " ");

export const isKeyless = ({ pilot, planner }: Crew) => pilot !== "model" && planner !== "llm";

export const pilotOf = ({ setup, decider }: Track) => decider ?? pilots[setup.pilot];
export const plannerOf = ({ setup, planner }: Track) => planner ?? planners[setup.planner];

export const describe = (track: Track) =>
  [
    pilotOf(track),
    track.setup.no_shield ? "no shield" : "shield",
    track.setup.planner === "off" ? "no planner" : `advised by ${plannerOf(track)}`,
  ].join(" · ");

/** Neighbours in the fleet get hues that are far apart. */
export const colourOf = (drone: number) => `oklch(var(--drone-tone) ${(185 + drone * 137.5) % 360})`;
