// What is built in. Each is asked for once, when a screen first needs it.

import { signal } from "@preact/signals";

import { fail } from "../store/notice.ts";
import type { Creature, Setting } from "./answers.ts";
import { desk } from "./pool.ts";

function once<T>(load: () => Promise<T>): () => T | undefined {
  const loaded = signal<T | undefined>(undefined);
  let loading: Promise<unknown> | undefined;
  return () => {
    loading ??= load().then((value) => (loaded.value = value), fail);
    return loaded.value;
  };
}

const ask = async <T>(request: object) => (await desk.ask<T>(request)).result;

export const bestiary = once(async () => {
  const list = (query: string) => ask<Creature[]>({ command: "list", query });
  return { srd: await list("monsters"), house: await list("house monsters") };
});

export const settings = once(() => ask<Record<string, Setting>>({ command: "rules" }));

interface Schema {
  $ref?: string;
  const?: string;
  enum?: string[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  properties?: Record<string, Schema>;
  definitions?: Record<string, Schema>;
}

const schema = once(() => ask<Schema>({ command: "schema" }));

/** The words that a key of the scenario format takes, such as those of `tactics` in `SideSpec`. */
export function wordsFor(table: string, key: string): string[] {
  const definitions = schema()?.definitions ?? {};
  const words = (part: Schema | undefined): string[] => {
    if (!part) return [];
    if (part.$ref) return words(definitions[part.$ref.replace("#/definitions/", "")]);
    return part.const ? [part.const] : (part.enum ?? (part.anyOf ?? part.oneOf ?? []).flatMap(words));
  };
  return words(definitions[table]?.properties?.[key]);
}
