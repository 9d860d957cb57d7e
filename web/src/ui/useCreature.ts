import { computed, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";

import type { Creature } from "../engine/answers.ts";
import type { Format } from "../engine/messages.ts";
import { asProblem, desk, type Reply, type Request } from "../engine/pool.ts";
import { outline } from "../scenario/outline.ts";
import { snapshot } from "../scenario/snapshot.ts";

/** Changes only when a creature might. */
const definitions = computed(() => JSON.stringify({ ...outline.value, name: 0, side: 0, field: 0, stage: 0 }));

/** The latest answer to a request about the open file's definitions, which it gets as `from`. */
function useAnswer<T>(request: Request | undefined, format?: Format): { reply?: Reply<T>; fault?: string } {
  const latest = useSignal<{ question?: string; reply?: Reply<T>; fault?: string }>({});
  const [question, version] = [JSON.stringify(request), definitions.value];
  useEffect(() => {
    if (!question) return undefined;
    const [{ source, files }, wanted] = [snapshot.peek(), new AbortController()];
    const formats = format ? [format] : [];
    desk.ask<T>({ from: [source.file], ...JSON.parse(question) }, { files, formats, signal: wanted.signal }).then(
      (reply) => (latest.value = { question, reply }),
      (error) => wanted.signal.aborted || (latest.value = { question, fault: asProblem(error).message }),
    );
    return () => wanted.abort();
  }, [question, format, version, latest]);
  return latest.value.question === question ? latest.value : {};
}

export interface Shown {
  creature?: Creature;
  statBlock?: string;
  /** Why the file's latest version of it cannot be shown. */
  fault?: string;
}

/** A creature as the open file has it. */
export function useCreature(id: string): Shown {
  const { reply, fault } = useAnswer<Creature>({ command: "show", id }, "text");
  return { creature: reply?.result, statBlock: reply?.renderings.text, fault };
}

/** A creature as the book has it, whatever the open file changes. */
export const useBuiltIn = (id: string) => useAnswer<Creature>({ command: "show", id, from: [] }).reply?.result;

/** Every monster as the open file has it. That is much work, so it is done only if it is wanted. */
export const useMonsters = (isWanted: boolean) =>
  useAnswer<Creature[]>(isWanted ? { command: "list", query: "monsters" } : undefined).reply?.result;
