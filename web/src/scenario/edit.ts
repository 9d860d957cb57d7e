// Changes to the open file from the forms. The library makes them, and keeps the comments.

import { batch } from "@preact/signals";

import { edit } from "../engine/library.ts";
import { change, text } from "../store/file.ts";
import { fail } from "../store/notice.ts";
import type { Path, Value } from "./outline.ts";

type Edit =
  | { op: "set" | "push"; path: Path; value: Value }
  | { op: "remove"; path: Path }
  | { op: "rename"; path: Path; to: string }
  | { op: "swap"; path: Path; index: number };

export const edited = (scenario: string, how: Edit) => edit(scenario, JSON.stringify(how));

let gesture: object | undefined;

/** Several edits that are undone as one. If one fails, none is kept, and this gives `false`. */
export function together(edits: () => void): boolean {
  if (gesture) {
    edits();
    return true;
  }
  const before = text.value;
  gesture = {};
  return batch(() => {
    try {
      edits();
      return true;
    } catch (error) {
      change(before, gesture);
      fail(error);
      return false;
    } finally {
      gesture = undefined;
    }
  });
}

const apply = (how: Edit) => void together(() => change(edited(text.value, how), gesture));

/** `undefined` takes the key out, which leaves it at its default. */
export const set = (path: Path, value: Value | undefined) =>
  apply(value === undefined ? { op: "remove", path } : { op: "set", path, value });
export const remove = (path: Path) => apply({ op: "remove", path });
export const rename = (path: Path, to: string) => apply({ op: "rename", path, to });
export const push = (path: Path, value: Value) => apply({ op: "push", path, value });
export const swap = (path: Path, index: number) => apply({ op: "swap", path, index });
export const append = (toml: string) =>
  void together(() => change(`${text.value.trimEnd()}\n\n${toml.trim()}\n`.trimStart(), gesture));
