import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";

import { removeSide } from "../scenario/day.ts";
import { enemies, memberIds } from "../scenario/sides.ts";
import { Choice, Remove, Rows } from "../ui/controls.tsx";
import { useCreature } from "../ui/useCreature.ts";
import { spelt, titled } from "../ui/words.ts";
import { Bestiary, summary } from "./Bestiary.tsx";
import { Conduct } from "./Conduct.tsx";
import { Figures } from "./Figures.tsx";
import { Importer } from "./Importer.tsx";
import { Member } from "./Member.tsx";
import { openTool } from "./tools/Tools.tsx";

export function Foes() {
  const sides = enemies();
  const chosen = useSignal("");
  const pasteBox = useRef<HTMLTextAreaElement>(null);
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
          <button type="button" onClick={() => pasteBox.current?.focus()}>
            Paste your own
          </button>
        </div>
        <Bestiary side={target} />
      </section>
      <Importer
        side={target}
        box={pasteBox}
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
      <Rows of={ids}>{(id) => <Foe key={id} side={side} id={id} />}</Rows>
      <Conduct side={side} />
    </section>
  );
}

function Foe({ side, id }: { side: string; id: string }) {
  const shown = useCreature(id);
  const name = titled(shown.creature?.name ?? id);
  const who = (
    <>
      <b>{name}</b>
      <small>{shown.creature && summary(shown.creature)}</small>
    </>
  );
  return (
    <Member side={side} id={id} name={name} who={who}>
      <Figures id={id} shown={shown} />
    </Member>
  );
}
