import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { finders, openStudio } from "./harness.js";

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

test("a statechart collects a value, waits for the application and is exported", async (t) => {
  const { dir, link: address, page, faults, inspect } = await openStudio(t);
  const { button, textbox, tab, sees, say } = finders(page);

  await page.goto(address.href);
  await button("New flow").click();
  await textbox("Name").fill("Desk");
  await page.getByRole("radio", { name: /Order desk/ }).check();
  await button("Create").click();
  await tab("Try");
  // The timeout must not run out on a slow machine.
  const file = join(dir, "desk.yaml");
  writeFileSync(file, readFileSync(file, "utf8").replace("delay: 10s", "delay: 1h").replace("Hello!", "Hi!"));
  await sees("Hi!");

  await say("Please refund order B-77");
  await page.getByRole("group", { name: "Values" }).getByText('"B-77" collected').waitFor();
  await sees('find_order(id: "B-77")');
  await page.getByRole("heading", { name: "Options in by_email" }).waitFor();
  await inspect("try-statechart");
  await button("Answer find_order").click();
  await textbox("Data").fill('{"order": {"total": 30}}');
  await button("Send the event").click();
  await sees("Order B-77 came to $30");

  await button(/Save as a case/).click();
  await textbox("Name").fill("Played by hand");
  await button("Save the case").click();
  await tab("Test");
  await page.getByRole("option", { name: /Played by hand/ }).click();
  await button("Run this case").click();
  await page
    .getByRole("option", { name: /Played by hand/ })
    .getByText("Passed")
    .waitFor({ state: "attached" });
  await page.getByRole("article", { name: "Turn 2" }).getByText("Event done.find_order").waitFor();

  await tab("Use");
  await button("workflow.json").click();
  await page.getByRole("region", { name: "Preview" }).getByText("find_order").waitFor();
  await inspect("get-code");
  const [archive] = await Promise.all([page.waitForEvent("download"), button("Download ZIP").click()]);
  assert.match(readFileSync(await archive.path(), "latin1"), /^PK[^]*workflow\.json/);
  assert.deepEqual(faults, []);
});

test("a statechart is edited, and its file changes only there", async (t) => {
  const { dir, link: address, page, faults, inspect } = await openStudio(t);
  const { button, textbox, state, sees, save } = finders(page);
  const file = join(dir, "desk.yaml");
  const read = () => readFileSync(file, "utf8");
  const choose = (name, option) => page.getByRole("combobox", { name, exact: true }).selectOption(option);
  async function rename(id, next) {
    await state(id).click();
    await button("Rename state").click();
    await textbox("State name").fill(next);
    await page.keyboard.press("Enter");
    await page.getByRole("heading", { name: next, exact: true }).waitFor();
  }
  let text = readFileSync(new URL("../../examples/orders.yaml", import.meta.url), "utf8").replace(
    "    parallel: true\n",
    `$&    on: [{event: done.state.updates, if: "'looking' in active", target: looking, also: [by_text]}]\n`,
  );
  writeFileSync(file, text);

  await page.goto(address.href);
  await page.getByRole("main").getByRole("link", { name: "Order desk" }).click();
  await state("looking").click();
  await inspect("define-statechart");
  await button(/^Transition to confirm/).click();
  await textbox("Guard").fill("order.total <= 75 || vip");
  await inspect("define-guard");
  await save();
  text = text.replace("<= 50", "<= 75");
  assert.equal(read(), text);

  // Targets, events and guards follow a rename, and nothing else moves.
  await rename("looking", "searching");
  await rename("updates", "news");
  await rename("by_text", "by_sms");
  await save();
  text = text
    .replace(/(?<!am )looking/g, "searching")
    .replace(/updates(?=[:,])/g, "news")
    .replaceAll("by_text", "by_sms");
  assert.equal(read(), text);

  await state("searching").click();
  await button("Delete state").click();
  await sees("An event or expression of “desk” depends on “searching”");

  await state("refund").click();
  await button("Add a state inside").click();
  await textbox("State name").fill("address");
  await page.keyboard.press("Enter");
  await button("Add value").click();
  await textbox("Value name").fill("email");
  await choose("Type", "email");
  await textbox("Ask").fill("Where shall I write?");
  await button("Add exit action").click();
  await textbox("Action name").fill("notify");
  await button("Add argument").click();
  await textbox("Argument name").fill("to");
  await textbox("Expression").fill("email");
  await button("After a delay").click();
  await choose("Leads to", "ask");
  await choose("Forget", "email");
  await state("address").click();
  await choose("Inside", "helping");
  await save();
  assert.match(read(), /\n {14}address:\n[^]*Where shall I write[^]*notify[^]*delay: 30s[^]*forget: \[email\]/);
  await state("address").click();
  await button("Delete state").click();
  await save();
  assert.equal(read(), text);

  // A way with two targets keeps the other.
  await state("by_sms").click();
  await button("Delete state").click();
  await save();
  assert.doesNotMatch(read(), /by_sms/);
  assert.match(read(), /done\.state\.news.*target: searching/);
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
