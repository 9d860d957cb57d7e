// What is built in. Each is asked for once, when a screen first needs it.

import { signal } from "@preact/signals";

import type { Creature, Setting } from "../engine/answers.ts";
import { desk, type Request } from "../engine/pool.ts";
import { fail } from "./notice.ts";

function once<T>(load: () => Promise<T>): () => T | undefined {
  const loaded = signal<T | undefined>(undefined);
  let loading: Promise<unknown> | undefined;
  return () => {
    loading ??= load().then((value) => (loaded.value = value), fail);
    return loaded.value;
  };
}

const ask = async <T>(request: Request) => (await desk.ask<T>(request)).result;

export const bestiary = once(async () => {
  const list = (query: string) => ask<Creature[]>({ command: "list", query });
  return { srd: await list("monsters"), house: await list("house monsters") };
});

export const settings = once(() => ask<Record<string, Setting>>({ command: "rules" }));
