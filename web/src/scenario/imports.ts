// Definitions from outside, read and checked before they are copied into the open file.

import type { Checked } from "../engine/answers.ts";
import { definitions } from "../engine/library.ts";
import { desk } from "../engine/pool.ts";
import { MAX_LENGTH, TOO_LONG } from "../store/file.ts";
import { append, remove, together } from "./edit.ts";
import { at, isTable, outline, outlineOf, type Table } from "./outline.ts";
import { snapshot } from "./snapshot.ts";

export interface Reading {
  /** Only tables of definitions. */
  toml: string;
  defined: [kind: string, id: string][];
  notes: string[];
}

const definedIn = (tables: Table = {}) =>
  Object.entries(tables).flatMap(([kind, table]) =>
    Object.keys(isTable(table) ? table : {}).map((id): [string, string] => [kind, id]),
  );

/** A file of definitions, or anything that `import` reads. */
export async function read(name: string, text: string): Promise<Reading> {
  const keys = text.length > MAX_LENGTH ? undefined : outlineOf(text);
  if (!keys || Object.keys(keys).length === 0) return readStatBlocks(name, text);
  if (keys.side) throw new Error("this is a whole scenario; open it under Encounters");
  const toml = definitions(text);
  const tables = outlineOf(toml) ?? {};
  const defined = definedIn(tables);
  if (defined.length === 0) throw new Error("this defines no creature, spell or anything else to bring in");
  const others = Object.keys(keys).filter((key) => !Object.hasOwn(tables, key));
  const notes = others.map((key) => `\`${key}\` is left out, since only definitions are copied.`);
  return { toml, defined, notes: [...notes, ...(await check(name, toml))] };
}

async function readStatBlocks(name: string, text: string): Promise<Reading> {
  const { renderings, warnings } = await desk.ask(
    { command: "import", files: [name] },
    { files: { [name]: text }, formats: ["text"] },
  );
  const toml = renderings.text ?? "";
  if (toml.length > MAX_LENGTH) throw new Error(TOO_LONG);
  return { toml, defined: definedIn(outlineOf(toml)), notes: warnings };
}

/** Gives the warnings. Definitions must hold on their own, or else beside those of the open file. */
async function check(name: string, toml: string): Promise<string[]> {
  const [{ source, files }, file] = [snapshot.peek(), `new/${name}`];
  const over = (from: string[]) =>
    desk.ask<Checked>({ command: "check", source: { file, from } }, { files: { ...files, [file]: toml } });
  const { result } = await over([]).catch((fault) => over([source.file]).catch(() => Promise.reject(fault)));
  return result.warnings.filter(({ place }) => place?.file === file).map(({ message }) => message);
}

/** Those of the open file that it would replace. */
export const replacedBy = ({ defined }: Reading) => defined.filter((path) => at(path) !== undefined);

export function copyIn(reading: Reading): void {
  together(() => {
    replacedBy(reading).forEach((path) => remove(path));
    append(reading.toml);
    if (!outline.value) throw new Error("that does not fit beside what the file has; add it in the Text view");
  });
}
