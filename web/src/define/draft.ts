import { ApiError, get, path, put } from "../api/client";
import { queries, refresh } from "../api/queries";
import type { CasesFile, Definition, FlowFile } from "../api/types";
import { renamesBetween, statesIn, withoutOrigins } from "./edits";
import { equal } from "./merge";
import { patched } from "./tree";

/** A flow, or the text of a file that does not load. */
export type Content = Definition | string;

export interface Snapshot {
  /** The file's revision, and its content then. */
  revision: string;
  saved: Content;
  value: Content;
  dirty: boolean;
  past: Content[];
  future: Content[];
  saving?: boolean;
  /** Why the last save failed. */
  error?: Error;
  /** The file, if it changed under unsaved edits. */
  conflict?: FlowFile;
}

const UNDO_STEPS = 200;
/** Typing in one field is one step of undo until it pauses for this long. */
const PAUSE_MS = 1000;

const contentOf = (file: FlowFile) => file.definition ?? file.text;
const snapshotOf = (file: FlowFile): Snapshot => {
  const value = contentOf(file);
  return { revision: file.revision, saved: value, value, dirty: false, past: [], future: [] };
};

/** The edits to one flow file. It outlives the screen, so leaving the tab loses nothing that could not be saved. */
export class Draft {
  readonly name: string;
  #now: Snapshot;
  #listeners = new Set<() => void>();
  #typing?: { field: string; at: number };
  #saves = Promise.resolve(true);

  constructor(file: FlowFile) {
    this.name = file.name;
    this.#now = snapshotOf(file);
  }

  snapshot = () => this.#now;
  subscribe = (notify: () => void) => {
    this.#listeners.add(notify);
    return () => void this.#listeners.delete(notify);
  };

  #set(patch: Partial<Snapshot>) {
    const next = { ...this.#now, ...patch };
    this.#now = { ...next, dirty: !equal(next.saved, next.value) };
    for (const notify of this.#listeners) notify();
  }

  /** Changes the content. Quick changes that name the same field are undone together. */
  change(value: Content, field?: string) {
    const { value: old, past } = this.#now;
    if (equal(old, value)) return;
    const continues = field && this.#typing?.field === field && Date.now() - this.#typing.at < PAUSE_MS;
    this.#typing = field ? { field, at: Date.now() } : undefined;
    this.#set({ value, past: continues ? past : [...past, old].slice(-UNDO_STEPS), future: [], error: undefined });
  }

  undo = () => {
    const { past, value, future } = this.#now;
    this.#travel(past.at(-1), past.slice(0, -1), [value, ...future]);
  };
  redo = () => {
    const { past, value, future } = this.#now;
    this.#travel(future[0], [...past, value], future.slice(1));
  };
  #travel(value: Content | undefined, past: Content[], future: Content[]) {
    this.#typing = undefined;
    if (value !== undefined) this.#set({ value, past, future, error: undefined });
  }

  /** Goes back to what is in the file. It can be undone. */
  discard = () => {
    const { conflict, saved } = this.#now;
    if (conflict) this.resolve(contentOf(conflict));
    else this.change(saved);
  };

  /** Ends a conflict with the given content, as an edit of the file as it now is. */
  resolve(value: Content) {
    const { conflict } = this.#now;
    if (!conflict) return;
    this.change(value);
    this.#set({ revision: conflict.revision, saved: contentOf(conflict), conflict: undefined, error: undefined });
  }

  /** Takes up a change to the file: at once if there are no edits, and otherwise as a conflict. */
  follow() {
    const file = queries.getQueryData<FlowFile>(["flow", this.name]);
    const { revision, dirty, saving, conflict } = this.#now;
    if (!file || saving) return;
    const changed = file.revision === revision ? undefined : file;
    if (changed && !dirty) this.#set({ ...snapshotOf(file), conflict: undefined, error: undefined });
    else if (changed !== conflict) this.#set({ conflict: changed });
  }

  /** Saves the edits, after any save in progress, and reports whether all went well. */
  save = () => (this.#saves = this.#saves.then(() => this.#write()));

  async #write(): Promise<boolean> {
    const { revision, saved, value, dirty, conflict } = this.#now;
    if (!dirty || conflict) return !dirty;
    this.#set({ saving: true, error: undefined });
    try {
      const content = typeof value === "string" ? { text: value } : { definition: withoutOrigins(value) };
      const file = await put<FlowFile>(path`/flows/${this.name}`, { revision, ...content });
      await queries.cancelQueries({ queryKey: ["flow", this.name] });
      queries.setQueryData(["flow", this.name], file);
      if (typeof value === "string") {
        // Mended text gives way to its flow, unless more was typed meanwhile.
        this.#set(value === this.#now.value ? snapshotOf(file) : { revision: file.revision, saved: value });
      } else {
        this.#set({ revision: file.revision, saved: value });
        if (typeof saved !== "string") await renameInCases(this.name, renamesBetween(saved, value));
      }
      return true;
    } catch (error) {
      if (error instanceof ApiError && error.status === 409) await refresh("flow", this.name);
      this.#set({ error: error as Error });
      return false;
    } finally {
      this.#set({ saving: false });
    }
  }
}

async function renameInCases(name: string, renames: Map<string, string>) {
  if (renames.size === 0) return;
  const rename = (id: string) => renames.get(id) ?? id;
  try {
    const { revision, cases } = await get<CasesFile>(path`/flows/${name}/cases`);
    if (!cases.flatMap(statesIn).some((id) => renames.has(id))) return;
    const renamed = cases.map((c) =>
      patched(c, {
        start: c.start && rename(c.start),
        turns: c.turns.map((turn) => patched(turn, { state: turn.state?.map(rename) })),
      }),
    );
    queries.setQueryData(["cases", name], await put(path`/flows/${name}/cases`, { revision, cases: renamed }));
  } catch (cause) {
    throw new Error(`The flow was saved, but its cases still use the old names. ${(cause as Error).message}`, {
      cause,
    });
  }
}

const drafts = new Map<string, Draft>();

export function draftOf(file: FlowFile): Draft {
  const draft = drafts.get(file.name) ?? new Draft(file);
  drafts.set(file.name, draft);
  return draft;
}

addEventListener("beforeunload", (event) => {
  if ([...drafts.values()].some((draft) => draft.snapshot().dirty)) event.preventDefault();
});
