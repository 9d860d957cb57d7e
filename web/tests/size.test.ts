import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { brotliCompressSync, gzipSync } from "node:zlib";

void test("the whole site is under 2.5 MB with Brotli", (context) => {
  const files = readdirSync("dist", { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const size = (compress: (bytes: Buffer) => Buffer) =>
    files.reduce((sum, file) => sum + compress(readFileSync(join(file.parentPath, file.name))).length, 0);
  const bytes = size(brotliCompressSync);
  context.diagnostic(`${bytes} bytes with Brotli, and ${size(gzipSync)} with gzip`);
  assert.ok(files.some((file) => file.name.endsWith(".wasm")));
  assert.ok(bytes < 2_500_000);
});
