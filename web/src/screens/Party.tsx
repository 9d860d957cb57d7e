import { useSignal } from "@preact/signals";

import { together } from "../scenario/edit.ts";
import { countOf, enlist, idsOf, memberIds, party, readyMade, replaceMember, setCount } from "../scenario/sides.ts";
import { Choice, Remove, Rows, Stepper } from "../ui/controls.tsx";
import { useCreature } from "../ui/useCreature.ts";
import { spelt } from "../ui/words.ts";
import { Conduct } from "./Conduct.tsx";
import { Hero, LEVELS } from "./Hero.tsx";
import { Importer } from "./Importer.tsx";

const USUAL_LEVEL = 3;

export function Party() {
  const side = party();
  const ids = memberIds(side);
  const levels = ids.flatMap((id) => readyMade(id)?.level ?? []);
  function levelAll(level: string) {
    together(() => {
      for (const id of ids) {
        const hero = readyMade(id);
        if (hero) replaceMember(side, id, `${hero.heroClass}-${level}`);
      }
    });
  }
  return (
    <>
      <section class="card">
        <div class="heading">
          <h2>The party</h2>
          {levels.length > 1 && (
            <Choice
              label="Level of all"
              bare
              value=""
              options={[["", "Set every level…"], ...LEVELS]}
              onChange={levelAll}
            />
          )}
        </div>
        {ids.length === 0 && <p class="muted">Nobody yet. Pick a class below, or bring in a character sheet.</p>}
        <Rows of={ids}>{(id, place) => <Member key={place} side={side} id={id} />}</Rows>
        <h3>Add a hero</h3>
        <div class="actions">
          {idsOf("class")
            .slice(0, 40)
            .map((heroClass) => (
              <button
                key={heroClass}
                type="button"
                aria-label={`Add ${spelt(heroClass)}`}
                onClick={() => enlist(side, `${heroClass}-${levels[0] ?? USUAL_LEVEL}`)}
              >
                {spelt(heroClass)}
              </button>
            ))}
        </div>
        <Conduct side={side} />
      </section>
      <Importer
        side={side}
        what="character sheet"
        hint="Drop a sheet here, choose its file, or paste it. A stat block works too, for an ally."
      />
    </>
  );
}

function Member({ side, id }: { side: string; id: string }) {
  const isOpen = useSignal(false);
  const hero = readyMade(id);
  const shown = useCreature(id);
  const { creature } = shown;
  const name = hero ? spelt(id) : (creature?.name ?? spelt(id));
  return (
    <div class="member" role="group" aria-label={name}>
      <div class="who">
        {hero ? (
          <div class="actions">
            <Choice
              label="Class"
              bare
              value={hero.heroClass}
              options={idsOf("class")}
              onChange={(to) => replaceMember(side, id, `${to}-${hero.level}`)}
            />
            <Choice
              label="Level"
              bare
              value={String(hero.level)}
              options={LEVELS}
              onChange={(to) => replaceMember(side, id, `${hero.heroClass}-${to}`)}
            />
          </div>
        ) : (
          <b>{name}</b>
        )}
        <small>
          {creature &&
            `${!hero && creature.level ? `Level ${creature.level} · ` : ""}AC ${creature.ac} · ${creature.hp} HP`}
        </small>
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
          <Hero side={side} id={id} shown={shown} />
        </div>
      )}
    </div>
  );
}
