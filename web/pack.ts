// Packs the engine with xz. That is a third smaller than gzip, and leaves nothing to the host.

import { createReadStream, createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";

import lzma from "lzma-native";

await pipeline(
  createReadStream("engine/pkg/bloodied_web_bg.wasm"),
  lzma.createCompressor({ preset: 7 }),
  createWriteStream("engine/pkg/engine.wasm.xz"),
);
