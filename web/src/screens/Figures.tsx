// A creature's stat block, and the figures that are most often changed.

import type { Creature } from "../engine/answers.ts";
import { slug } from "../engine/library.ts";
import { push, remove, set, together } from "../scenario/edit.ts";
import { at, listAt, type Path, tableAt, type Value, wordAt } from "../scenario/outline.ts";
import { adjust } from "../scenario/sides.ts";
import { Amount, Text } from "../ui/controls.tsx";
import { Fault } from "../ui/Message.tsx";
import { type Shown, useBuiltIn } from "../ui/useCreature.ts";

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

/** The actions that the form shows. */
const blowsOf = (creature?: Creature) =>
  creature?.action?.filter((action) => action.damage !== undefined && !action.spell).slice(0, 12) ?? [];

/** The file's entries that change one of those actions, the last first. One that is new or replaced is not a change. */
function changedBlows(id: string, creature: Creature, book: Creature): Path[] {
  const entries = listAt(["creature", id, "action"]).map((_, place) => ["creature", id, "action", place]);
  const named = (name: string) => entries.filter((entry) => wordAt([...entry, "name"]) === slug(name));
  const changes = blowsOf(creature)
    .filter(({ name }) => book.action?.some((action) => slug(action.name) === slug(name)))
    .map(({ name }) => named(name))
    .filter((namesakes) => namesakes.every((entry) => !at([...entry, "remove"])))
    .flat();
  return entries.filter((entry) => changes.includes(entry)).toReversed();
}

/** Takes out the figures that the form shows, and any table that then says nothing. */
function Reset({ id, creature }: { id: string; creature: Creature }) {
  const [path, book] = [["creature", id], useBuiltIn(id)];
  if (!book) return null;
  const blows = changedBlows(id, creature, book);
  const figures = [
    ...["ac", "hp"].map((key) => [...path, key]),
    ...blows.flatMap((blow) => ["attack", "damage"].map((key) => [...blow, key])),
  ].filter((figure) => at(figure) !== undefined);
  const hasOneKey = (table: Path) => Object.keys(tableAt(table)).length === 1;
  function reset() {
    together(() => {
      figures.forEach((figure) => remove(figure));
      blows.filter(hasOneKey).forEach((blow) => remove(blow));
      if (listAt([...path, "action"]).length === 0) remove([...path, "action"]);
      if (hasOneKey(path)) remove(path);
    });
  }
  if (figures.length === 0) return null;
  return (
    <p>
      <button type="button" onClick={reset}>
        Back to the book's figures
      </button>
    </p>
  );
}

export function Figures({ id, shown }: { id: string; shown: Shown }) {
  const { creature } = shown;
  const isAdjusted = wordAt(["creature", id, "extends"]) === id;
  const setFigure = (key: string) => (value: number | undefined) => adjust(id, (path) => set([...path, key], value));
  return (
    <>
      {creature && (
        <div class="fields">
          <Amount label="Armor Class" min={0} max={1_000} value={creature.ac} onChange={setFigure("ac")} />
          <Amount label="Hit points" min={1} value={creature.hp} onChange={setFigure("hp")} />
        </div>
      )}
      {blowsOf(creature).map(({ name, attack, damage }, place) => (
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
      {isAdjusted && creature && <Reset id={id} creature={creature} />}
      <StatBlock {...shown} />
    </>
  );
}
