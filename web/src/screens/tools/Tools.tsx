import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";

import { Segments } from "../../ui/controls.tsx";
import { goTo } from "../../ui/navigation.ts";
import { Compare } from "./Compare.tsx";
import { Price } from "./Price.tsx";
import { Suggest } from "./Suggest.tsx";
import { Sweep } from "./Sweep.tsx";
import { Tune } from "./Tune.tsx";

const TOOLS = {
  suggest: ["Find foes of the danger that you want, for this party on this field.", Suggest],
  tune: ["Find the number that gives this encounter the danger that you want.", Tune],
  compare: ["Measure what a change does, on the same dice.", Compare],
  sweep: ["See the whole curve as one number changes.", Sweep],
  price: ["Find how much flat damage on each hit an effect is worth.", Price],
} satisfies Record<string, [string, FunctionComponent]>;
type Tool = keyof typeof TOOLS;

const chosen = signal<Tool>("suggest");

export function openTool(tool: Tool): void {
  chosen.value = tool;
  goTo("Tools");
}

export function Tools() {
  const [purpose, Shown] = TOOLS[chosen.value];
  return (
    <section class="card">
      <Segments
        label="Tool"
        value={chosen.value}
        options={Object.keys(TOOLS)}
        onChange={(tool) => (chosen.value = tool as Tool)}
      />
      <p class="muted">{purpose}</p>
      <Shown />
    </section>
  );
}
