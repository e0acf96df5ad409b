import { replaceEqualDeep } from "@tanstack/react-query";
import { useState } from "react";

/** Returns value, with every part that equals the last render's kept identical, so that memoised work is skipped. */
export function useStable<T>(value: T): T {
  const [kept, keep] = useState(value);
  const stable = replaceEqualDeep(kept, value);
  if (stable !== kept) keep(stable);
  return stable;
}
