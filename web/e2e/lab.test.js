import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { downloaded, finders, openStudio } from "./harness.js";

test("a mission is launched, paused and replayed, and set-ups are compared", async (t) => {
  const { dir, link: address, page, faults, inspect } = await openStudio(t);
  const { button, link, sees } = finders(page);
  const region = (name) => page.getByRole("region", { name, exact: true });
  const status = (words) => page.getByRole("status").getByText(words).first().waitFor();
  const clock = page.getByRole("timer").first();
  const slider = page.getByRole("slider", { name: "Replay" });
  const speed = page.getByRole("combobox", { name: "Flying speed" });

  await page.goto(address.href);
  await link("Lab").click();
  await button("Side by side").click();
  await region("Mission B").getByText("Baseline (code) · no shield").waitFor();
  await button("Launch").click();
  await region("Reflex").getByText("By code").waitFor();
  await page.getByRole("main").getByRole("button", { name: "Pause" }).first().click();
  await status("Paused");

  // A paused mission is on the server, just where it was.
  const paused = await clock.textContent();
  await inspect("lab");
  await page.reload();
  await status("Paused");
  assert.ok(Math.abs(parseFloat(await clock.textContent()) - parseFloat(paused)) < 0.15);

  await speed.selectOption("16");
  await button("Resume").click();
  await status("Ended");
  await region("Mission A").getByText("3 of 3 arrived.").waitFor();
  const figures = await region("Mission A").locator("dl").textContent();
  const end = await clock.textContent();

  // Its log opens as the same mission, which plays from its start.
  const log = await downloaded(page, "Logs", "Export the log of A");
  const edited = JSON.parse(readFileSync(log, "utf8"));
  edited.rounds[0].picks[0].option = "RETREAT";
  writeFileSync(join(dir, "edited.log"), JSON.stringify(edited));
  await page.locator("input[type=file]").setInputFiles(join(dir, "edited.log"));
  await page.getByRole("alert").getByText("does not end as the log does").waitFor();
  await page.locator("input[type=file]").setInputFiles(log);
  await sees("ends exactly as it says");
  assert.equal(await region("Mission").locator("dl").textContent(), figures);
  assert.equal(await clock.textContent(), end);
  await slider.press("Home");
  await clock.getByText("0.0 s").waitFor();

  // The map shows the third drone in its lane, where a click selects it.
  const map = page.getByRole("img", { name: "The field" }).locator("canvas");
  const { at } = edited.start.drones[2];
  const scale = (await map.boundingBox()).width / 1600;
  const position = { x: at.x * scale, y: at.y * scale };
  await page.waitForFunction(
    ([canvas, { x, y }]) => canvas.getContext("2d").getImageData(x, y, 1, 1).data[3] === 255,
    [await map.elementHandle(), position],
  );
  await button("D1, flying").click();
  await map.click({ position });
  await region("Fleet").getByRole("heading", { name: "D3" }).waitFor();
  await button("Play").click();
  await region("Reflex").getByRole("img", { name: "The projected paths" }).waitFor();

  await link("Compare").click();
  await page.getByRole("spinbutton", { name: "Seeds" }).fill("10");
  await button("Fly 30 missions").click();
  await region("Findings")
    .getByText(/rules \(code\) against baseline.*arrival .*higher/)
    .waitFor();
  await inspect("lab-compare");
  assert.match(readFileSync(await downloaded(page, "Download", "CSV"), "utf8"), /arrived/);
  assert.deepEqual(faults, []);
});
