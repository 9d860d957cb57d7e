import { computed, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";

import type { Creature } from "../engine/answers.ts";
import { asProblem, desk } from "../engine/pool.ts";
import { outline } from "../scenario/outline.ts";
import { snapshot } from "../scenario/snapshot.ts";

/** Changes only when a creature might. */
const definitions = computed(() => JSON.stringify({ ...outline.value, name: 0, side: 0, field: 0, stage: 0 }));

export interface Shown {
  creature?: Creature;
  statBlock?: string;
  /** Why the file's latest version of it cannot be shown. */
  fault?: string;
}

/** A creature as the open file has it. */
export function useCreature(id: string): Shown {
  const shown = useSignal<Shown & { id?: string }>({});
  const version = definitions.value;
  useEffect(() => {
    const [{ source, files }, wanted] = [snapshot.peek(), new AbortController()];
    desk
      .ask<Creature>({ command: "show", id, from: [source.file] }, { files, formats: ["text"], signal: wanted.signal })
      .then(
        ({ result, renderings }) => (shown.value = { id, creature: result, statBlock: renderings.text }),
        (error) => wanted.signal.aborted || (shown.value = { id, fault: asProblem(error).message }),
      );
    return () => wanted.abort();
  }, [id, version, shown]);
  return shown.value.id === id ? shown.value : {};
}
