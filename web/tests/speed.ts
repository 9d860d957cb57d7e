// Times the built engine in Chromium and a release build of the command, turn about, on one thread each.
// It prints their CPU seconds for the same trials of a scenario. `BLOODIED` names the command.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { createServer } from "vite";

import { launch } from "./browser.ts";

const TRIALS = 4_000;
const ROUNDS = 7;

const file = process.argv[2] ?? "../scenarios/speed/heroes.toml";
const command = [process.env.BLOODIED ?? "../target/release/bloodied", "run", file, "--json"];
const server = await (await createServer({ logLevel: "error" })).listen();
const browser = await launch();
const page = await browser.newPage();
await page.goto(`${server.resolvedUrls?.local[0]}engine/pkg/bloodied_web.js`);
await page.evaluate(`import(location.href).then(async (engine) => {
  await engine.default({ module_or_path: await (await fetch("bloodied_web_bg.wasm")).arrayBuffer() });
  globalThis.answer = engine.answer;
})`);
const part = { source: { file }, trials: { start: 0, end: TRIALS } };
const question = [
  "run-part",
  ...[part, { [file]: readFileSync(file, "utf8") }, [], null].map((it) => JSON.stringify(it)),
];

const tools = await page.context().newCDPSession(page);
await tools.send("Performance.enable", { timeDomain: "threadTicks" });
const threadTime = async () =>
  (await tools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime")?.value ?? NaN;

async function inTheBrowser(): Promise<number> {
  const before = await threadTime();
  await page.evaluate(`answer(...${JSON.stringify(question)})`);
  return (await threadTime()) - before;
}

function natively(): number {
  const script = `TIMEFORMAT=%U; { time "$@" --trials ${TRIALS} --threads 1 >/dev/null; } 2>&1`;
  return Number(execFileSync("bash", ["-c", script, "bash", ...command], { encoding: "utf8" }));
}

// The first trials run while the browser is still optimizing the engine.
await inTheBrowser();
await inTheBrowser();
const times = [];
for (let round = 0; round < ROUNDS; round++) times.push({ browser: await inTheBrowser(), native: natively() });
console.table(times);
const ratios = times.map((each) => each.native / each.browser).toSorted((a, b) => a - b);
console.log(`The median is ${Math.round(100 * (ratios[ROUNDS >> 1] ?? NaN))}% of native speed.`);
await Promise.all([browser.close(), server.close()]);
