import { useSignal } from "@preact/signals";

import { removeSide } from "../scenario/day.ts";
import { countOf, enemies, memberIds, setCount } from "../scenario/sides.ts";
import { Choice, Remove, Rows, Stepper } from "../ui/controls.tsx";
import { useCreature } from "../ui/useCreature.ts";
import { spelt } from "../ui/words.ts";
import { Bestiary, summary } from "./Bestiary.tsx";
import { Conduct } from "./Conduct.tsx";
import { Figures } from "./Figures.tsx";
import { Importer } from "./Importer.tsx";
import { openTool } from "./tools/Tools.tsx";

export function Foes() {
  const sides = enemies();
  const chosen = useSignal("");
  const target = sides.includes(chosen.value) ? chosen.value : (sides.at(-1) ?? "");
  return (
    <>
      <Rows of={sides}>{(side) => <Side key={side} side={side} isAlone={sides.length === 1} />}</Rows>
      <section class="card">
        <div class="heading">
          <h2>Bestiary</h2>
          {sides.length > 1 && (
            <Choice
              label="Add to"
              bare
              value={target}
              options={sides.map((side) => [side, `Add to ${side}`] as const)}
              onChange={(side) => (chosen.value = side)}
            />
          )}
        </div>
        <Bestiary side={target} />
      </section>
      <Importer
        side={target}
        what="stat block"
        hint="Paste one from a book or a site, or drop its file here. You will see what was not understood."
      />
    </>
  );
}

function Side({ side, isAlone }: { side: string; isAlone: boolean }) {
  const ids = memberIds(side);
  return (
    <section class="card" aria-label={spelt(side)}>
      <div class="heading">
        <h2>{spelt(side)}</h2>
        {isAlone ? (
          <button type="button" onClick={() => openTool("suggest")}>
            Suggest foes
          </button>
        ) : (
          <Remove what={`the side ${side}`} onClick={() => removeSide(side)} />
        )}
      </div>
      {ids.length === 0 && <p class="muted">Nobody yet. Add monsters from the bestiary below.</p>}
      <Rows of={ids}>{(id) => <Member key={id} side={side} id={id} />}</Rows>
      <Conduct side={side} />
    </section>
  );
}

function Member({ side, id }: { side: string; id: string }) {
  const isOpen = useSignal(false);
  const shown = useCreature(id);
  const name = spelt(shown.creature?.name ?? id);
  return (
    <div class="member" role="group" aria-label={name}>
      <div class="who">
        <b>{name}</b>
        <small>{shown.creature && summary(shown.creature)}</small>
      </div>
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
      {isOpen.value && (
        <div class="opened">
          <Figures id={id} shown={shown} />
        </div>
      )}
    </div>
  );
}
