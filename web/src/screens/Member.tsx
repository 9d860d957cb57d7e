// A row of the party or of its foes.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";

import { countOf, setCount } from "../scenario/sides.ts";
import { Remove, Stepper } from "../ui/controls.tsx";

interface Props {
  side: string;
  id: string;
  name: string;
  /** What the row shows of it. */
  who: ComponentChildren;
  /** What opening it shows. */
  children: ComponentChildren;
}

export function Member({ side, id, name, who, children }: Props) {
  const isOpen = useSignal(false);
  return (
    <div class="member" role="group" aria-label={name}>
      <div class="who">{who}</div>
      <Stepper
        label={`Number of ${name}`}
        value={countOf(side, id)}
        min={0}
        max={1_000_000}
        onChange={(count) => setCount(side, id, count)}
      />
      <button type="button" class="quiet" aria-expanded={isOpen.value} onClick={() => (isOpen.value = !isOpen.value)}>
        {isOpen.value ? "Close" : "Open"}
      </button>
      <Remove what={name} onClick={() => setCount(side, id, undefined)} />
      {isOpen.value && <div class="opened">{children}</div>}
    </div>
  );
}
