// Times the built engine in Chromium and a release build of the command, turn about, on one thread each.
// It prints their CPU seconds for the same trials of a scenario. `BLOODIED` names the command.
// Then it times the built site by the clock, on every core: from an edit to its first figure, and a suggestion.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { createServer, preview } from "vite";

import { launch } from "./browser.ts";

const TRIALS = 4_000;
const ROUNDS = 7;

const median = (numbers: number[]) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? NaN;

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
  await page.evaluate(`answer(...${JSON.stringify(question)}, { progressed() {} })`);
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
console.log(
  `The median is ${Math.round(100 * median(times.map((each) => each.native / each.browser)))}% of native speed.`,
);

const site = await preview({ logLevel: "error" });
await page.goto(site.resolvedUrls?.local[0] ?? "");

/** The milliseconds from a click until something is on the page. The click must first take it away. */
const timed = (button: string, selector: string) =>
  page.getByRole("button", { name: button, exact: true }).evaluate(async (element: HTMLElement, awaited) => {
    const began = performance.now();
    element.click();
    do await new Promise((resolve) => setTimeout(resolve, 5));
    while (!document.querySelector(awaited));
    return Math.round(performance.now() - began);
  }, selector);

/** The range of play is the last that the verdict fights. */
const untilIdle = () => page.locator(".verdict .play").waitFor({ timeout: 0 });

function report(what: string, each: number[]): void {
  console.log(`${what}: a median of ${median(each)} ms (${each.join(", ")}).`);
}

// An even number of edits leaves the example as it was.
const edits = [];
for (let round = 0; round <= ROUNDS; round++) {
  await untilIdle();
  edits.push(await timed(`Number of Goblin Warrior: one ${round % 2 ? "less" : "more"}`, ".verdict[data-danger]"));
}
report("From an edit of the starting example to its first figure", edits);

await untilIdle();
await page.getByRole("button", { name: "Suggest foes" }).click();
const suggestions = [];
for (let round = 0; round < ROUNDS; round++) suggestions.push(await timed("Suggest", '.job[data-phase="done"]'));
report("Suggest, as its form starts", suggestions);

await Promise.all([browser.close(), server.close(), site.close()]);
