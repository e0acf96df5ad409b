import { useState } from "react";
import type { Crew, Plan } from "./types";

export const MAX_SEED = 999_999;

export const rules: Crew = { pilot: "rules", planner: "off", gate: 0.2 };

/** A form's plan, which lasts as long as the browser's tab. */
export function usePlan(name: string, first: Plan): [Plan, (plan: Plan) => void] {
  const key = `lab-1-${name}`;
  const [plan, setPlan] = useState<Plan>(() => JSON.parse(sessionStorage.getItem(key) ?? "null") ?? first);
  function keep(next: Plan) {
    sessionStorage.setItem(key, JSON.stringify(next));
    setPlan(next);
  }
  return [plan, keep];
}

/** A plan as the server takes it. */
export const order = ({ scenario, drones, unknown, crews }: Plan) => ({
  scenario,
  setups: crews.map((crew) => ({ ...crew, drones, unknown })),
});
