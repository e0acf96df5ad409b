import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { downloaded, finders, openStudio } from "./harness.js";

const password = "steep-4-minutes";

test("a run is watched, approved, scrubbed, saved as a case and replayed", async (t) => {
  const { dir, link: address, page, faults, inspect } = await openStudio(t, { SHOP_PASSWORD: password });
  const { button, link, textbox, sees } = finders(page);
  const timeline = page.getByRole("list", { name: "Timeline" });
  const moment = timeline.locator("[aria-current]");
  const slider = page.getByRole("slider", { name: "Replay" });
  const target = page.getByRole("img", { name: "The target" });

  await page.goto(address.href);
  await link("Browser").click();
  await sees("Each run is kept here");
  await inspect("browser");
  await button(/Buy a mug/).click();

  // The gate holds the order back, and says so on every screen.
  await page.getByRole("alert").getByText("Click button “Place order”").waitFor();
  await target.waitFor();
  await link(/Browser.*1.*to approve/).waitFor();
  const order = timeline.getByText(/^Saw .*order/i);
  assert.equal(await order.count(), 0);
  await inspect("viewer-approval");
  await button("Approve").click();
  await page.getByRole("status").getByText("Done").waitFor();
  await order.first().waitFor();

  // Scrub to the start, on to the first action, and play from just before the end.
  await slider.press("Home");
  await moment.getByText("Started").waitFor();
  await timeline.getByRole("button", { name: /^Click link “Stoneware Mug”/ }).click();
  await target.waitFor();
  const picture = () => page.getByRole("img", { name: "The page" }).getAttribute("src");
  const first = await picture();
  await inspect("viewer");
  await button("Step forward").click();
  await moment.getByText("The page changed").waitFor();
  await slider.press("PageUp");
  await moment.getByText("Click link “Stoneware Mug”").waitFor();
  await slider.press("End");
  await slider.press("ArrowLeft");
  await slider.press("Space");
  await moment.getByText("Done", { exact: true }).waitFor();
  await page.locator(`img[alt="The page"]:not([src="${first}"])`).waitFor();
  const entries = await timeline.getByRole("listitem").count();
  const log = await downloaded(page, "More", "Download the log");

  // A case needs a check.
  await button("Save as a case").click();
  await textbox("Name").fill("A mug can be bought");
  await textbox("Name of the new suite").fill("orders");
  const thanks = page.getByRole("checkbox", { name: /“We have your order” from the run/ });
  await thanks.uncheck();
  assert.ok(await button("Save the case").isDisabled());
  await thanks.check();
  await page.getByRole("checkbox", { name: /Allow irreversible steps/ }).check();
  await textbox(/Variable for the secret/).fill("SHOP_PASSWORD");
  await inspect("save-browser-case");
  await button("Save the case").click();
  await sees("Saved the case in orders.qa.yaml");
  const saved = readFileSync(join(dir, "orders.qa.yaml"), "utf8");
  for (const part of [
    /name: A mug can be bought/,
    /click Place order/,
    /Brewton/,
    /password: SHOP_PASSWORD/,
    /irreversible: allow/,
    /text:.*We have your order/,
  ]) {
    assert.match(saved, part);
  }
  assert.ok(!(saved + readFileSync(log, "utf8")).includes(password));

  // The first run records the case, and a strict one, which has no model, follows the recording.
  await button("Run all").click();
  await page.getByRole("row", { name: /A mug can be bought.*Passed/ }).waitFor();
  await page.getByLabel("Mode", { exact: true }).selectOption("strict");
  await button("Run all").click();
  await page
    .getByRole("listitem")
    .filter({ hasText: /strict.*0 calls.*1 passed/ })
    .waitFor();
  await button("A mug can be bought").click();
  await sees("From its recording");
  assert.match(
    readFileSync(await downloaded(page, "Report", "JUnit XML"), "utf8"),
    /<testcase name="A mug can be bought"/,
  );
  await link("Open in the viewer").click();
  await timeline.getByText("Click button “Place order”").first().waitFor();

  // The downloaded log opens as the run that it was.
  await link("Browser").click();
  await page.locator("input[type=file]").setInputFiles(log);
  await moment.getByText("Done", { exact: true }).waitFor();
  assert.equal(await timeline.getByRole("listitem").count(), entries);
  assert.deepEqual(faults, []);
});

test("a suite tells healed cases, failures and errors apart", async (t) => {
  const { dir, link: address, page, faults, inspect } = await openStudio(t);
  const { button, link, sees } = finders(page);
  const markup = "<img src=x id=planted>";
  let menu = `<a href="/prices">Prices</a>`;
  const site = createServer((request, response) => {
    if (request.url === "/down") return request.socket.destroy();
    response.setHeader("Content-Type", "text/html");
    response.end(request.url === "/prices" ? "<h1>Tea costs $3</h1>" : `<h1>Welcome</h1>${menu}`);
  }).listen(0, "127.0.0.1");
  t.after(() => site.close().closeAllConnections());
  await once(site, "listening");

  await page.goto(address.href);
  await link("Suites").click();
  await button("Add the demo shop’s suite").click();
  await button("Search finds a product").waitFor();

  const file = join(dir, "site.qa.yaml");
  writeFileSync(file, "cases: [{name: Unchecked, start: http://127.0.0.1/}]");
  await page.getByRole("main").getByRole("link", { name: "Suites" }).click();
  await sees("Does not load");
  const cases = [
    { name: "Prices", steps: ["click Prices"], expect: { text: "Tea costs $3" } },
    { name: markup, wait: "100ms", expect: { text: markup } },
    { name: "Down", start: "/down", expect: { text: "Welcome" } },
  ];
  writeFileSync(
    file,
    JSON.stringify({ version: 1, name: "Site", base_url: `http://127.0.0.1:${site.address().port}`, cases }),
  );
  await link("Site").click();
  await page.getByRole("checkbox", { name: "Choose Prices" }).check();
  await button("Run 1 case").click();
  await page.getByRole("region", { name: "Results" }).getByText("1 of 1 case").waitFor();

  menu = `<a href="/prices">See our prices</a>`;
  await page.getByRole("checkbox", { name: "Choose Prices" }).uncheck();
  await button("Run all").click();
  await sees("Healed: Prices");
  await page.getByRole("row", { name: /Down.*Error/ }).waitFor();
  await page.getByRole("row", { name: /planted.*Failed/ }).waitFor();
  await button("Prices").click();
  await sees(/^\+ .*See our prices/);
  await button(markup).click();
  await page.getByRole("img", { name: "The page when the case ended" }).evaluate((image) => image.decode());
  await inspect("suite");
  assert.equal(await page.locator("#planted").count(), 0);
  await link("Open in the viewer").last().click();
  await page.getByRole("status").getByText("Failed").waitFor();
  await page.getByRole("alert").getByText(`expected the text “${markup}”`).waitFor();
  assert.deepEqual(faults, []);
});
