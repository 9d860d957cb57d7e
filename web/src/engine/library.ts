// The library on the page's own thread, which only reads and edits text. Fights are for the workers.

import init, { shelves } from "../../engine/pkg/bloodied_web.js";
import address from "../../engine/pkg/bloodied_web_bg.wasm?url";

export { decode, edit, outline, slug } from "../../engine/pkg/bloodied_web.js";

let compiled: WebAssembly.Module;
let builtIn: Record<string, string[]> = {};

export async function loadLibrary(): Promise<void> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the engine could not be fetched (${response.status})`);
  // Streaming would need a content type that not every host sends.
  compiled = await WebAssembly.compile(await response.arrayBuffer());
  await init({ module_or_path: compiled });
  builtIn = JSON.parse(shelves());
}

export const compiledLibrary = () => compiled;

/** The built-in ids of a kind, such as `class` or `spell`. */
export const builtInIds = (kind: string) => builtIn[kind] ?? [];
