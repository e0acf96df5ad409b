import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import AxeBuilder from "@axe-core/playwright";
import { chromium } from "playwright-core";

function findChromium() {
  const names = [
    "chromium chromium-browser google-chrome google-chrome-stable",
    '"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" /Applications/Chromium.app/Contents/MacOS/Chromium',
  ];
  const script = `for name in ${names.join(" ")}; do command -v "$name" && break; done`;
  return process.env.TURNOUT_CHROME || execFileSync("sh", ["-c", script]).toString().trim();
}

/** Starts a server with no key on an empty folder, and a browser. Both last as long as the test. */
export async function openStudio(t, variables = {}) {
  const dir = mkdtempSync(join(tmpdir(), "flows-"));
  const env = { ...process.env, ...variables, TURNOUT_TOKEN: "", TURNOUT_PROVIDER: "local" };
  const server = spawn("turnout", ["serve", dir, "--addr", "127.0.0.1:0", "--json"], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(server, "exit");
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  t.after(async () => {
    await browser.close();
    server.kill();
    assert.deepEqual(await exited, [0, null], "the server shuts down cleanly");
    rmSync(dir, { recursive: true });
  });
  const { value: line } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
  const link = new URL(JSON.parse(line).url);

  const context = await browser.newContext({ viewport: { width: 1440, height: 860 }, reducedMotion: "reduce" });
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content Security Policy/i.test(message.text()) && faults.push(message.text()));
  page.on(
    "request",
    (request) => new URL(request.url()).origin !== link.origin && faults.push(`fetched ${request.url()}`),
  );

  /** Checks the screen in both themes and on a phone. TURNOUT_SCREENSHOTS names a folder for pictures of it. */
  async function inspect(name) {
    const picture = async (look) => {
      if (!process.env.TURNOUT_SCREENSHOTS) return;
      await page.waitForTimeout(400);
      await page.screenshot({ path: join(process.env.TURNOUT_SCREENSHOTS, `${name}-${look}.png`) });
    };
    for (const colorScheme of ["dark", "light"]) {
      await page.emulateMedia({ colorScheme });
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
      for (const { id, impact, nodes } of violations) {
        if (impact === "serious" || impact === "critical")
          faults.push(`${name}, ${colorScheme}: ${id} at ${nodes[0].html}`);
      }
      await picture(colorScheme);
    }
    await page.setViewportSize({ width: 390, height: 800 });
    await picture("narrow");
    if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth))
      faults.push(`${name} is wider than a phone`);
    await page.setViewportSize({ width: 1440, height: 860 });
  }

  return { dir, link, page, faults, inspect };
}

/** Finds things as a person does: by what they are and what they are called. */
export function finders(page) {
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

/** Chooses a menu's item, and returns the path of the file that it saves. */
export async function downloaded(page, menu, item) {
  await page.getByRole("button", { name: menu, exact: true }).click();
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("menuitem", { name: item }).click()]);
  return file.path();
}
