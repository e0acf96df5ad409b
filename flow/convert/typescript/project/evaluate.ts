// The regression runner. It exits with 0 if every case passes, 1 if a check fails, and 2 if it could not tell.
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { TypeSafeClient } from "@typesafe-ai/sdk";
import { live } from "./models.ts";
import { recorded, type Recording } from "./recorded.ts";

async function main(): Promise<number> {
  const flag = { type: "boolean" } as const;
  const { values: flags } = parseArgs({ options: { live: flag, record: flag, json: flag } });
  // Imported here, so that a broken workflow.json exits with 2 like any other bad input.
  const { load } = await import("./workflow.ts");
  const { play, cases } = await import("./cases.ts");
  if (cases.length === 0) throw new Error("the suite is empty; add a case to cases.json");

  const client = flags.live || flags.record ? new TypeSafeClient() : undefined;
  const recording: Recording = client
    ? { version: 1, models: [client.defaultModel], answers: {}, replies: {} }
    : load<Recording>("recorded.json");
  const models = recorded(recording, client && live(client));

  const results = [];
  for (const c of cases) results.push(await play(models, c));
  const failed = results.filter((result) => result.error || result.failures.length > 0);
  if (flags.json) {
    console.log(JSON.stringify(results, null, 2));
  } else {
    for (const { name, failures, error } of failed) {
      console.log([`FAIL ${name}`, ...failures, ...(error ? [error] : [])].join("\n  "));
    }
    const source = `${client ? "live" : "recorded"} answers of ${recording.models.join(", ") || "no model"}`;
    console.log(`${results.length - failed.length} of ${results.length} cases passed, on ${source}`);
  }
  if (failed.some((result) => result.error)) return 2;
  if (flags.record) writeFileSync(new URL("recorded.json", import.meta.url), JSON.stringify(recording, null, 2) + "\n");
  return failed.length > 0 ? 1 : 0;
}

process.exitCode = await main().catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  return 2;
});
