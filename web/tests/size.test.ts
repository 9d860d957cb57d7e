import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

void test("the whole site is under 2.5 MB with gzip", (context) => {
  const entries = readdirSync("dist", { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const files = entries.map((entry) => readFileSync(join(entry.parentPath, entry.name)));
  const bytes = files.reduce((sum, file) => sum + gzipSync(file).length, 0);
  context.diagnostic(`${bytes} bytes with gzip, and ${Buffer.concat(files).length} without`);
  assert.ok(entries.some((entry) => entry.name.endsWith(".xz")));
  assert.ok(bytes < 2_500_000);
});
