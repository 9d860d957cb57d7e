// The command, which the browser must agree with. `BLOODIED` names the program.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const PROGRAM = process.env.BLOODIED ?? "../target/debug/bloodied";

/** What it prints. */
export const printed = (...words: string[]) => execFileSync(PROGRAM, words, { encoding: "utf8" });

export function command(verb: string, scenario: string, ...flags: string[]): { json: string; csv: string } {
  const folder = mkdtempSync(join(tmpdir(), "bloodied-"));
  const [file, table] = [join(folder, "duel.toml"), join(folder, "results.csv")];
  try {
    writeFileSync(file, scenario);
    const json = printed(verb, file, "--json", "--csv", table, ...flags);
    return { json, csv: readFileSync(table, "utf8") };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
