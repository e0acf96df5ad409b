// Reads each case and supplied value on standard input with the transpiled values.ts that the argument names.
import process from "node:process";
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const { accept, read } = await import(pathToFileURL(process.argv[2]).href);
const { patterns, now, cases, fields, supplied } = await json(process.stdin);
const results = cases.map(({ say, after, wants, answers }) => {
  const reading = read(patterns, say, after, new Date(now), wants);
  return { questions: reading.questions, values: reading.values(answers) };
});
for (const field of fields) {
  const values = supplied[field.name] ?? {};
  for (const given of Object.keys(values)) values[given] = accept(patterns, field, given) ?? null;
}
process.stdout.write(JSON.stringify({ results, accepted: supplied }));
