// A program written for Jev. It finds its server and key in the environment.
import assert from "node:assert/strict";
import { AuthenticationError, choice, noul, score, TypeSafeClient, UnprocessableEntityError } from "@typesafe-ai/sdk";

const client = new TypeSafeClient();
// The history makes the request long enough for the SDK to compress.
const state = { history: "The parcel was late. ".repeat(100), message: "This is terrible. I want a refund." };
const { answers, model, usage } = await client.systemOne({
  state,
  questions: {
    team: choice("What is `message` about?", { shipping: "Parcels", billing: "Charges or refunds", other: null }),
    refund: noul("Is `message` about a refund?"),
    mood: score("How does the writer of `message` feel?", ["Very negative", "Neutral", "Very positive"]),
  },
});
assert.equal(answers.team.choice, "billing");
assert.deepEqual(Object.keys(answers.team.probabilities), ["shipping", "billing", "other"]);
assert.ok(answers.refund.noul > 0.7);
assert.ok(answers.mood.score < 1);
assert.ok(model.includes("MiniLM") && usage.input_tokens > 0);
assert.match(JSON.stringify(await client.models.list()), /jev-latest/);

await assert.rejects(
  client.systemOne({ state, questions: { late: noul("Was it more than 3 days late?") } }),
  (error) => error instanceof UnprocessableEntityError && error.message.includes("work that out in code"),
);
await assert.rejects(new TypeSafeClient({ apiKey: "wrong" }).models.list(), AuthenticationError);
