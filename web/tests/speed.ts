// Prints the CPU seconds that the built engine takes for 20,000 trials of a scenario, on one thread.

import { readFileSync } from "node:fs";

import { answer, initSync } from "../engine/pkg/bloodied_web.js";

const file = process.argv[2] ?? "../scenarios/speed/heroes.toml";
const files = JSON.stringify({ [file]: readFileSync(file, "utf8") });
const run = (trials: number) =>
  JSON.parse(answer(JSON.stringify({ command: "run", source: { file }, sampling: { trials } }), files, "[]"));

initSync({ module: readFileSync("engine/pkg/bloodied_web_bg.wasm") });
// The first trials run while the engine is still being optimized.
run(5_000);
const before = process.cpuUsage();
const { rounds } = run(20_000).answer.result;
console.log(`${(process.cpuUsage(before).user / 1e6).toFixed(2)} CPU seconds; ${rounds.mean} rounds`);
