// What a switch takes out of the file, kept so that switching back loses nothing.

import { id } from "../store/file.ts";
import { remove, set, together } from "./edit.ts";
import { at, isTable, type Path, type Value } from "./outline.ts";

const kept = new Map<string, Value | undefined>();

const placeOf = (path: Path) => JSON.stringify([id.value, ...path]);

export function setAside(path: Path): void {
  kept.set(placeOf(path), at(path));
  remove(path);
}

/** Puts back what was last set aside there, or else `fresh`. */
export function bringBack(path: Path, fresh?: Value): void {
  together(() => write(path, kept.get(placeOf(path)) ?? fresh));
}

/** Key by key where a table has a header, which would otherwise come back as one long line. */
function write(path: Path, value: Value | undefined): void {
  const hasAHeader = path.at(-1) === "field" || path.at(-1) === "legend";
  const entries = hasAHeader && isTable(value) ? Object.entries(value) : [];
  if (entries.length === 0) set(path, value);
  entries.forEach(([key, each]) => write([...path, key], each));
}
