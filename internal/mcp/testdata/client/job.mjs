// Drives `turnout mcp` with the official client: node job.mjs SITE [URL TOKEN].
// Without a URL it starts the server on standard input and output.
import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

const [site, url, token] = process.argv.slice(2);
const client = new Client({ name: "test", version: "1" });
await client.connect(
  url
    ? new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers: { Authorization: `Bearer ${token}` } } })
    : new StdioClientTransport({ command: "turnout", args: ["mcp"], env: process.env }),
);

const called = new Set();
async function call(name, args, options) {
  const result = await client.callTool({ name, arguments: args }, undefined, options);
  assert.ok(!result.isError, `${name}: ${JSON.stringify(result.content)}`);
  assert.ok(!JSON.stringify(result).includes(process.env.JEV_PASSWORD_SHOP), `${name} gave the password away`);
  called.add(name);
  return { text: result.content[0].text, image: result.content.find((c) => c.type === "image") };
}
const siteSays = async (path) => (await fetch(site + path)).text();
const isJPEG = (image) => image.mimeType === "image/jpeg" && image.data.startsWith("/9j/");

// Five calls on one sign-in.
const session = "shop";
assert.match((await call("browser_open", { session, url: site, password_env: "JEV_PASSWORD_SHOP" })).text, /Page: Sign in/);
assert.match((await call("browser_act", { session, do: "Fill in the form, then click Sign in", facts: { user: "ada" } })).text, /Page: Orders/);
assert.equal((await call("browser_read", { session, format: "csv" })).text, "Order,Total\nB-77,12.50\nB-78,3.00\n");
const held = (await call("browser_act", { session, do: "Click Delete all orders" })).text;
assert.equal(await siteSays("/counts"), "1 sign-ins, 0 deletions");
assert.match((await call("browser_approve", { session, approval: held.match(/approval "(\w+)"/)[1] })).text, /No orders/);
assert.equal(await siteSays("/counts"), "1 sign-ins, 1 deletions");

const option = (await call("browser_options", { session, find: "help" })).text.match(/^(\S+): click button “Help”/m)[1];
assert.match((await call("browser_act", { session, option })).text, /^\+ Ring the bell/m);
assert.ok(isJPEG((await call("browser_screenshot", { session })).image));

// A call with no session is a stranger, under either name.
const told = [];
const fresh = await call("jev_navigate", { task: "Click About", start_url: `${site}/orders`, unknown: 1 }, { onprogress: (p) => told.push(p.message) });
const result = JSON.parse(fresh.text);
assert.deepEqual([result.success, result.final_title, result.format, result.max_chars], [true, "About", "text", 8000]);
assert.match(result.page.content, /stranger/);
assert.ok(isJPEG(fresh.image));
assert.match(told[0], /About/);
const known = await call("discern_navigate", { task: "Click About", start_url: `${site}/orders`, session, screenshot: "none" });
assert.match(JSON.parse(known.text).page.content, /ada/);
assert.equal(known.image, undefined);
await call("browser_close", { session });

// Cancelling a call lets go of its page.
const abort = new AbortController();
const hung = call("jev_navigate", { task: "Click About", start_url: `${site}/hang` }, { signal: abort.signal });
await siteSays("/hang/begun");
abort.abort();
await assert.rejects(hung);
await siteSays("/hang/ended");

const flow = "support.yaml";
assert.deepEqual(JSON.parse((await call("flow_check", { flow })).text).diagnostics, []);
assert.match((await call("flow_chat", { flow, messages: ["I was charged twice"] })).text, /→/);
const report = JSON.parse((await call("flow_test", { flow })).text);
assert.ok(report.total > 0 && report.passed === report.total, JSON.stringify(report));

// The example suite places orders, which this server was not started to allow.
const suite = await client.callTool({ name: "qa_run", arguments: { suite: "shop.qa.yaml", base_url: site } });
assert.ok(suite.isError && suite.content[0].text.includes("--irreversible allow"), JSON.stringify(suite));
called.add("qa_run");

const { tools } = await client.listTools();
called.delete("discern_navigate");
assert.deepEqual(tools.map((tool) => tool.name).sort(), [...called].sort());
assert.deepEqual(tools.find((tool) => tool.name === "jev_navigate").inputSchema.required, ["task", "start_url"]);
await client.close();
console.log(`called ${called.size} tools`);
