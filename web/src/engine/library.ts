// The library on the page's own thread, which only reads and edits text. Fights are for the workers.

import { XzReadableStream } from "xz-decompress";

import init, { vocabulary } from "../../engine/pkg/bloodied_web.js";
import address from "../../engine/pkg/engine.wasm.xz?url";

export { decode, edit, outline, slug } from "../../engine/pkg/bloodied_web.js";

let compiled: WebAssembly.Module;
let builtIn: Record<string, string[]> = {};

export async function loadLibrary(): Promise<void> {
  const response = await fetch(address);
  if (!response.ok || !response.body) throw new Error(`the engine could not be fetched (${response.status})`);
  compiled = await WebAssembly.compile(await new Response(new XzReadableStream(response.body)).arrayBuffer());
  await init({ module_or_path: compiled });
  builtIn = JSON.parse(vocabulary());
}

export const compiledLibrary = () => compiled;

/** The built-in ids of a kind such as `class` or `spell`, or the words for a key such as `tactics`. */
export const wordsFor = (key: string) => builtIn[key] ?? [];
