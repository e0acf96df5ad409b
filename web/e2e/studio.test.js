import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { openStudio } from "./harness.js";

/** Finds things as a person does: by what they are and what they are called. */
function finders(page) {
  const named = (role) => (name) => page.getByRole(role, { name, exact: typeof name === "string" });
  const [button, link, textbox] = ["button", "link", "textbox"].map(named);
  return {
    button,
    link,
    textbox,
    state: (name) => page.getByRole("region", { name: "States" }).getByRole("button", { name, exact: true }),
    tab: (name) => page.getByRole("navigation", { name: "Flow" }).getByRole("link", { name }).click(),
    sees: (text) => page.getByText(text).filter({ visible: true }).first().waitFor(),
    async say(message) {
      await textbox("Message").fill(message);
      await Promise.all([page.waitForResponse(/\/messages/), page.keyboard.press("Enter")]);
    },
    save: () =>
      Promise.all([page.waitForResponse((r) => r.request().method() === "PUT" && r.ok()), button("Save").click()]),
  };
}

test("a bad conversation becomes a case, and is fixed", async (t) => {
  const { dir, link: address, page, faults, inspect } = await openStudio(t);
  const { button, link, textbox, state, tab, sees, say, save } = finders(page);
  const file = join(dir, "my-shop.yaml");

  await page.goto(address.origin);
  await page.getByLabel("Token").fill(address.searchParams.get("token"));
  await inspect("unlock");
  await button("Unlock").click();

  // Copy an example.
  await button("New flow").click();
  await textbox("Name").fill("My shop");
  await page.getByRole("radio", { name: /Shop support/ }).check();
  await inspect("new-flow");
  await button("Create").click();

  // Add a state, connected from the one that is selected, with criteria that miss the point.
  await state("welcome").click();
  await button("Add state").click();
  await textbox("State name").fill("gifts");
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "gifts" }).waitFor();
  await textbox("When").fill("The customer asks about opening hours.");
  await textbox("Reply").fill("We can wrap it for you.");
  await save();
  assert.match(readFileSync(file, "utf8"), /# Reachable from every state\.[^]*to: \[gifts\]/, "comments survive");
  await inspect("define");

  // A message goes wrong, and is saved as a case with the state that it should have reached.
  await tab("Try");
  await say("Could you gift-wrap it with a ribbon?");
  await sees("Sorry, I did not follow");
  await button(/Save as a case/).click();
  await textbox("Name").fill("Gift wrapping");
  await page.getByLabel("Expected state after turn 1").selectOption("gifts");
  await inspect("save-case");
  await button("Save the case").click();
  await sees("Saved the case");

  await tab("Test");
  await button("Run all").click();
  const outcome = page.getByRole("option", { name: /Gift wrapping/ });
  await outcome.getByText("Failed").waitFor({ state: "attached" });
  await outcome.click();
  await sees(/expected gifts/i);
  await inspect("test");
  for (const view of await page.getByRole("group", { name: "View" }).getByRole("button").all()) {
    await view.click();
    await inspect(`test-${(await view.innerText()).toLowerCase().replace(/\W+/g, "")}`);
  }

  // Mend the criteria, and see it fixed.
  await tab("Define");
  await state("gifts").click();
  await textbox("When").fill("The customer wants a present wrapped.");
  await textbox("Examples").fill("Do you offer gift wrapping?");
  await save();
  await tab("Test");
  await button("Run all").click();
  await outcome.getByText("Fixed").waitFor();

  await tab("Try");
  await button(/New conversation/).click();
  await say("You billed me two times for one order");
  await sees("Refunds reach your card");
  await say("Actually, where is the parcel now?");
  await sees("You can follow and redirect");
  await inspect("try");
  await tab("Use");
  await inspect("use");

  // A change made in an editor appears by itself.
  writeFileSync(file, readFileSync(file, "utf8").replace("name: My shop", "name: Edited outside"));
  await page.getByRole("heading", { name: "Edited outside" }).waitFor();

  for (const screen of ["Flows", "Conversations", "Review", "Connect", "Storage"]) {
    await link(screen).click();
    await page.getByRole("heading", { name: screen, level: 1 }).waitFor();
    await page.getByText("Loading…").waitFor({ state: "detached" });
    await inspect(screen.toLowerCase());
  }
  assert.deepEqual(faults, []);
});

test("markup and formulas stay text", async (t) => {
  const { dir, link: address, page, faults } = await openStudio(t);
  const { button, link, state, tab, sees, say } = finders(page);
  const markup = `<img src=x id=planted><script>throw 1</script>`;
  const formula = `=HYPERLINK("x")${markup}`;
  const states = { start: { reply: markup, to: [markup] }, [markup]: { when: formula, reply: formula, to: ["start"] } };
  writeFileSync(join(dir, "odd.json"), JSON.stringify({ name: markup, description: markup, states }));
  writeFileSync(
    join(dir, "odd.test.json"),
    JSON.stringify({ cases: [{ name: formula, turns: [{ say: formula, state: "start" }] }] }),
  );
  const staysText = async () => {
    await sees(markup);
    assert.equal(await page.locator("#planted").count(), 0);
  };

  await page.goto(address.href);
  await staysText();
  await page.getByRole("main").getByRole("link", { name: markup }).click();
  await state(markup).click();
  await staysText();
  await tab("Try");
  await say(formula);
  await staysText();
  await tab("Test");
  await button("Run all").click();
  await page
    .getByRole("option", { name: /HYPERLINK/ })
    .getByText(/Failed|Passed/)
    .waitFor({ state: "attached" });
  await page.getByRole("option", { name: /HYPERLINK/ }).click();
  await staysText();

  await button("Download").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: "Report as CSV" }).click(),
  ]);
  const table = readFileSync(await download.path(), "utf8");
  assert.match(table, /'=HYPERLINK/);
  assert.doesNotMatch(table, /(^|,)"?=/m);

  await link("Conversations").click();
  await staysText();
  assert.deepEqual(faults, []);
});
