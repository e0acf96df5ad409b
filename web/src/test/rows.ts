// The list of cases: what is in it, and how it is narrowed.
import type { Case } from "../api/types";
import type { Outcome } from "./useOutcomes";

export interface Row {
  name: string;
  /** Missing if the case has been renamed or deleted since the run. */
  saved?: Case;
  outcome?: Outcome;
  tags: string[];
  /** What a search looks through, in lower case. */
  text: string;
}

/** The saved cases in their order, then any that only the run still knows. */
export function join(cases: Case[], outcomes: Map<string, Outcome>, withGone: boolean): Row[] {
  const row = (name: string, saved?: Case): Row => {
    const outcome = outcomes.get(name);
    const tags = (saved ?? outcome?.result)?.tags ?? [];
    const turns = saved?.turns.flatMap((step) => [step.say ?? step.event ?? "", ...(step.state ?? [])]) ?? [];
    const text = [name, ...tags, ...turns, ...(outcome?.result.state ?? [])].join("\n").toLowerCase();
    return { name, saved, outcome, tags, text };
  };
  const rows = cases.map((saved) => row(saved.name ?? "", saved));
  const names = new Set(rows.map(({ name }) => name));
  const gone = withGone ? [...outcomes.keys()].filter((name) => !names.has(name)) : [];
  return [...rows, ...gone.map((name) => row(name))];
}

export const views = {
  All: () => true,
  Failed: (row: Row) => row.outcome?.result.passed === false,
  Regressed: (row: Row) => row.outcome?.result.change === "regressed",
  Fixed: (row: Row) => row.outcome?.result.change === "fixed",
};

/** The cases behind a cell of the confusion matrix. */
export interface Pick {
  label: string;
  names: Set<string>;
}

export interface Filter {
  view: keyof typeof views;
  search: string;
  tag: string;
  pick?: Pick;
}

export const unfiltered: Filter = { view: "All", search: "", tag: "" };

/** Applies all of a filter but its view, so that each view can be counted. */
export function narrow(rows: Row[], { search, tag, pick }: Filter): Row[] {
  const words = search.toLowerCase().split(/\s+/);
  return rows.filter(
    (row) =>
      (!tag || row.tags.includes(tag)) &&
      (!pick || pick.names.has(row.name)) &&
      words.every((word) => row.text.includes(word)),
  );
}
