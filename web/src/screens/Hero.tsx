// One member of the party, opened.

import { useSignal } from "@preact/signals";

import type { Creature } from "../engine/answers.ts";
import { defaults, limits, slug, wordsFor } from "../engine/library.ts";
import { remove, rename, set, together } from "../scenario/edit.ts";
import { at, numberAt, type Path, tableAt, textAt, textsAt } from "../scenario/outline.ts";
import { idsOf, readyMade, replaceMember, unused } from "../scenario/sides.ts";
import { Amount, Chips, Choice, Remove, Rows, Text } from "../ui/controls.tsx";
import { type Shown, useCreature } from "../ui/useCreature.ts";
import { spelt } from "../ui/words.ts";
import { Figures, StatBlock } from "./Figures.tsx";

export const levelOptions = () =>
  Array.from({ length: limits().level }, (_, below) => [String(below + 1), `Level ${below + 1}`] as const);

export function Hero({ side, id, shown }: { side: string; id: string; shown: Shown }) {
  const name = useSignal<string | undefined>(undefined);
  const hero = readyMade(id);
  if (at(["creature", id, "classes"])) return <Build id={id} shown={shown} />;
  if (!hero) return <Figures id={id} shown={shown} />;
  const { heroClass, level } = hero;
  function makeOwn(event: Event) {
    event.preventDefault();
    const called = name.value ?? `Our ${heroClass}`;
    const own = unused(slug(called.replaceAll(".", " ")).trim() || "hero", idsOf("creature"));
    together(() => {
      set(["creature", own, "name"], called);
      set(["creature", own, "classes"], { [heroClass]: level });
      replaceMember(side, id, own);
    });
  }
  return (
    <>
      <form class="actions" onSubmit={makeOwn}>
        <Text
          label="Name"
          bare
          placeholder="A name for this hero"
          value={name.value}
          onChange={(to) => (name.value = to)}
        />
        <button type="submit" class="primary">
          Choose species, feats, gear and spells
        </button>
      </form>
      <StatBlock {...shown} />
    </>
  );
}

/** A key that the file leaves out shows what the class gives, and takes that along when it is first changed. */
function Build({ id, shown }: { id: string; shown: Shown }) {
  const path = (key: string) => ["creature", id, key];
  const [first = ""] = Object.keys(tableAt(path("classes")));
  const usual = useCreature(`${first}-${numberAt([...path("classes"), first])}`).creature;
  const list = (key: string, kind: string, given: (creature: Creature) => string[] | undefined) => {
    const names = at(path(key)) === undefined ? shown.creature && (given(shown.creature) ?? []) : textsAt(path(key));
    return (
      names && (
        <Chips label={spelt(key)} value={names} suggestions={idsOf(kind)} onChange={(to) => set(path(key), to)} />
      )
    );
  };
  const score = (ability: string) =>
    (at(path("abilities")) ? numberAt([...path("abilities"), ability]) : usual?.abilities?.[ability]) ??
    defaults().ability;
  function setScore(ability: string, to = defaults().ability) {
    if (at(path("abilities"))) set([...path("abilities"), ability], to);
    else
      set(path("abilities"), {
        ...Object.fromEntries(wordsFor("ability").map((each) => [each, score(each)])),
        [ability]: to,
      });
  }
  return (
    <>
      <Classes path={path("classes")} />
      <div class="fields">
        <Choice
          label="Species"
          value={textAt(path("species")) ?? ""}
          options={[["", "None"], ...idsOf("species")]}
          onChange={(to) => set(path("species"), to || undefined)}
        />
      </div>
      {(usual || at(path("abilities"))) && (
        <div class="fields scores">
          {wordsFor("ability").map((ability) => (
            <Amount
              key={ability}
              label={ability.toUpperCase()}
              min={1}
              max={30}
              value={score(ability)}
              onChange={(to) => setScore(ability, to)}
            />
          ))}
        </div>
      )}
      {list("feats", "feat", ({ sheet }) => sheet?.feats)}
      {list("gear", "item", ({ sheet }) => sheet?.gear)}
      {list("spells", "spell", ({ sheet }) => sheet?.spells)}
      <p class="muted">Type a count or a bonus as on a sheet: 2 potion of healing, longsword +1.</p>
      <StatBlock {...shown} />
    </>
  );
}

function Classes({ path }: { path: Path }) {
  const taken = Object.keys(tableAt(path));
  const others = idsOf("class").filter((each) => !taken.includes(each));
  return (
    <div class="classes">
      <Rows of={taken}>
        {(each, place) => (
          <div key={place} class="actions">
            <Choice
              label="Class"
              bare
              value={each}
              options={[each, ...others]}
              onChange={(to) => rename([...path, each], to)}
            />
            <Choice
              label={`Level as ${each}`}
              bare
              value={String(numberAt([...path, each]))}
              options={levelOptions()}
              onChange={(to) => set([...path, each], Number(to))}
            />
            {taken.length > 1 && <Remove what={spelt(each)} onClick={() => remove([...path, each])} />}
          </div>
        )}
      </Rows>
      <Choice
        label="Add a class"
        bare
        value=""
        options={[["", "Add a class…"], ...others]}
        onChange={(to) => set([...path, to], 1)}
      />
    </div>
  );
}
