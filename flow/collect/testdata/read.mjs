// Reads each case on standard input with the transpiled values.ts that the argument names.
import process from "node:process";
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const { read } = await import(pathToFileURL(process.argv[2]).href);
const { patterns, now, cases } = await json(process.stdin);
const results = cases.map(({ say, wants, answers }) => {
  const reading = read(patterns, say, "", new Date(now), wants);
  return { questions: reading.questions, values: reading.values(answers) };
});
process.stdout.write(JSON.stringify(results));
