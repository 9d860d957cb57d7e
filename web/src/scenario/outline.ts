// The open file's keys, as they are written. Whatever it holds, these give the type that is asked for.

import { computed } from "@preact/signals";

import { outline as read, slug } from "../engine/library.ts";
import { text } from "../store/file.ts";

export type Value = string | number | boolean | Value[] | { [key: string]: Value };
export type Table = Record<string, Value>;
export type Path = (string | number)[];

/** `undefined` if the text is not TOML. */
export function outlineOf(scenario: string): Table | undefined {
  try {
    return JSON.parse(read(scenario));
  } catch {
    return undefined;
  }
}

export const outline = computed(() => outlineOf(text.value));

export const isTable = (value: Value | undefined): value is Table => typeof value === "object" && !Array.isArray(value);

export function at(path: Path, root: Value | undefined = outline.value): Value | undefined {
  return path.reduce<Value | undefined>((value, step, depth) => {
    if (typeof step === "number") return Array.isArray(value) ? value[step] : undefined;
    const key = path[depth - 1] === "legend" ? step : slug(step);
    return isTable(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  }, root);
}

export function tableAt(path: Path): Table {
  const value = at(path);
  return isTable(value) ? value : {};
}

/** A lone value stands for a list of one. */
export function listAt(path: Path): Value[] {
  const value = at(path) ?? [];
  return Array.isArray(value) ? value : [value];
}

export function textAt(path: Path): string | undefined {
  const value = at(path);
  return value === undefined || typeof value === "object" ? undefined : String(value);
}

export function wordAt(path: Path): string | undefined {
  const word = textAt(path);
  return word && slug(word);
}

/** Numbers may be quoted, or have a unit. */
export function numberAt(path: Path): number | undefined {
  const number = parseFloat(textAt(path)?.replaceAll(",", "") ?? "");
  return Number.isNaN(number) ? undefined : number;
}

export function flagAt(path: Path): boolean | undefined {
  const word = wordAt(path);
  return word === undefined ? undefined : word === "true";
}

export const textsAt = (path: Path) => listAt(path).flatMap((value) => (typeof value === "string" ? [value] : []));

export function titleOf(scenario: string): string {
  const name = outlineOf(scenario)?.name;
  return typeof name === "string" && name.trim() ? name.slice(0, 80) : "Untitled";
}
