// The library on the page's own thread, which only reads and edits text. Fights are for the workers.

import { XzReadableStream } from "xz-decompress";

import init, { matching, vocabulary } from "../../engine/pkg/bloodied_web.js";
import address from "../../engine/pkg/engine.wasm.xz?url";
import type { Creature } from "./answers.ts";

export {
  challenge,
  decode,
  definitions,
  edit,
  fixed,
  grouped,
  interval,
  outline,
  percent,
  slug,
} from "../../engine/pkg/bloodied_web.js";

interface Vocabulary {
  words: Record<string, string[]>;
  defaults: Record<"ability" | "ceiling" | "distance", number> &
    Record<"first_aid" | "light" | "pacing" | "tactics" | "target", string> & { morale: Record<string, number> };
  limits: Record<"level" | "squares", number>;
}

let compiled: WebAssembly.Module;
let builtIn: Vocabulary;

export async function loadLibrary(): Promise<void> {
  const response = await fetch(address);
  if (!response.ok || !response.body) throw new Error(`the engine could not be fetched (${response.status})`);
  compiled = await WebAssembly.compile(await new Response(new XzReadableStream(response.body)).arrayBuffer());
  await init({ module_or_path: compiled });
  builtIn = JSON.parse(vocabulary());
}

export const compiledLibrary = () => compiled;

/** The built-in ids of a kind such as `class` or `spell`, or the words for a key such as `tactics`. */
export const wordsFor = (key: string) => builtIn.words[key] ?? [];

/** What keys stand for when a file leaves them out. */
export const defaults = () => builtIn.defaults;

/** The highest level of a class, and the most squares along a map. */
export const limits = () => builtIn.limits;

/** The monsters that `list` finds for a query. It throws if the query cannot be read. */
export function findMonsters<T extends Creature & { house?: boolean }>(query: string, monsters: T[]): T[] {
  const keys = JSON.stringify(monsters, ["id", "type", "size", "cr", "level", "house"]);
  const isFound: boolean[] = JSON.parse(matching(query, keys));
  return monsters.filter((_, place) => isFound[place]);
}
