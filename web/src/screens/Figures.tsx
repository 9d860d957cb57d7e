// A creature's stat block, and the figures that are most often changed.

import { slug } from "../engine/library.ts";
import { push, remove, set } from "../scenario/edit.ts";
import { listAt, type Path, type Value, wordAt } from "../scenario/outline.ts";
import { adjust } from "../scenario/sides.ts";
import { Amount, Text } from "../ui/controls.tsx";
import { Fault } from "../ui/Message.tsx";
import type { Shown } from "../ui/useCreature.ts";

export function StatBlock({ statBlock, fault }: Shown) {
  if (fault) return <Fault text={fault} />;
  // The library wraps long lines for a terminal. Here the browser does.
  const lines = statBlock
    ?.trimEnd()
    .replaceAll(/\n {6}(?=\S)/g, " ")
    .split("\n") ?? ["Reading…"];
  return (
    <pre class="stat-block">
      {lines.slice(0, 500).map((line, place) => (
        <span key={place}>
          {line}
          {"\n"}
        </span>
      ))}
    </pre>
  );
}

function setOfAction(creature: Path, name: string, key: string, value: Value | undefined): void {
  const actions = [...creature, "action"];
  const place = listAt(actions).findLastIndex((_, each) => wordAt([...actions, each, "name"]) === slug(name));
  if (place >= 0) set([...actions, place, key], value);
  else if (value !== undefined) push(actions, { name, [key]: value });
}

export function Figures({ id, shown }: { id: string; shown: Shown }) {
  const { creature } = shown;
  const isAdjusted = wordAt(["creature", id, "extends"]) === id;
  const blows = creature?.action?.filter((action) => action.damage !== undefined && !action.spell).slice(0, 12) ?? [];
  const setFigure = (key: string) => (value: number | undefined) => adjust(id, (path) => set([...path, key], value));
  return (
    <>
      {creature && (
        <div class="fields">
          <Amount label="Armor Class" min={0} max={1_000} value={creature.ac} onChange={setFigure("ac")} />
          <Amount label="Hit points" min={1} value={creature.hp} onChange={setFigure("hp")} />
        </div>
      )}
      {blows.map(({ name, attack, damage }, place) => (
        <div key={place} class="fields">
          {typeof attack === "number" && (
            <Amount
              label={`${name}: to hit`}
              value={attack}
              onChange={(value) => adjust(id, (path) => setOfAction(path, name, "attack", value))}
            />
          )}
          <Text
            label={`${name}: damage`}
            value={damage}
            onChange={(value) => adjust(id, (path) => setOfAction(path, name, "damage", value))}
          />
        </div>
      ))}
      {isAdjusted && (
        <p>
          <button type="button" onClick={() => remove(["creature", id])}>
            Back to the book's figures
          </button>
        </p>
      )}
      <StatBlock {...shown} />
    </>
  );
}
