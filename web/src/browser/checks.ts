/** What must hold of a page, as a suite writes it. */
export interface Checks {
  text?: string[];
  no_text?: string[];
  url?: string[];
  answer?: string[];
  error?: string[];
  controls?: { name: string; is?: string; value?: string; in?: string }[];
  no_console_errors?: boolean;
}

/** The checks that are one text each, and the words that lead up to it. */
export const textChecks = {
  text: "The page shows",
  no_text: "The page does not show",
  url: "The address has",
  answer: "The answer has",
  error: "An error says",
};

export type TextCheck = keyof typeof textChecks;

export interface Check {
  wording: string;
  alone: Checks;
}

/** Takes checks apart, so that each can be shown or chosen. */
export function splitChecks(checks: Checks = {}): Check[] {
  const texts = (Object.keys(textChecks) as TextCheck[]).flatMap((kind) =>
    (checks[kind] ?? []).map((text) => ({ wording: `${textChecks[kind]} “${text}”`, alone: { [kind]: [text] } })),
  );
  const controls = (checks.controls ?? []).map((control) => {
    const claims = [control.is && `is ${control.is}`, control.value !== undefined && `holds “${control.value}”`];
    const where = control.in ? ` in “${control.in}”` : "";
    const wording = `“${control.name}”${where} ${claims.filter(Boolean).join(" and ") || "is there"}`;
    return { wording, alone: { controls: [control] } };
  });
  const quiet = { wording: "The console has no errors", alone: { no_console_errors: true } };
  return [...texts, ...controls, ...(checks.no_console_errors ? [quiet] : [])];
}

export function joinChecks(parts: Checks[]): Checks {
  const all: Record<string, unknown> = {};
  for (const [kind, value] of parts.flatMap((part) => Object.entries(part))) {
    all[kind] = Array.isArray(value) ? [all[kind] ?? [], value].flat() : value;
  }
  return all;
}
