import { path, post, put } from "../api/client";
import { queries, refresh } from "../api/queries";
import type { Case, CasesFile } from "../api/types";

/** Waits for a change to the cases, and shows the file that comes back. */
export async function keep(flow: string, change: Promise<CasesFile>): Promise<Case[]> {
  try {
    return queries.setQueryData<CasesFile>(["cases", flow], await change)?.cases ?? [];
  } catch (error) {
    void refresh("cases", flow); // so that a second try starts from the file as it is
    throw error;
  }
}

/** Adds a case at the end, and returns it as it was saved. */
export async function addCase(flow: string, added: Case) {
  return (await keep(flow, post(path`/flows/${flow}/cases`, { case: added }))).at(-1);
}

/** Replaces a case or, given nothing for it, deletes it. Changes made elsewhere to other cases are kept. */
export async function replaceCase(flow: string, old: Case, ...replacement: Case[]) {
  const file = queries.getQueryData<CasesFile>(["cases", flow]);
  const at = file?.cases.findIndex(({ name }) => name === old.name) ?? -1;
  if (!file || JSON.stringify(file.cases[at]) !== JSON.stringify(old)) {
    throw new Error("This case has been changed elsewhere. Close this and look at it again.");
  }
  const cases = file.cases.toSpliced(at, 1, ...replacement);
  return (await keep(flow, put(path`/flows/${flow}/cases`, { revision: file.revision, cases })))[at];
}
