import { together } from "../scenario/edit.ts";
import { enlist, idsOf, memberIds, party, readyMade, replaceMember } from "../scenario/sides.ts";
import { Choice, Rows } from "../ui/controls.tsx";
import { useCreature } from "../ui/useCreature.ts";
import { facts, spelt, titled } from "../ui/words.ts";
import { Conduct } from "./Conduct.tsx";
import { Hero, LEVELS } from "./Hero.tsx";
import { Importer } from "./Importer.tsx";
import { Member } from "./Member.tsx";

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
        <Rows of={ids}>{(id, place) => <Companion key={place} side={side} id={id} />}</Rows>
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

function Companion({ side, id }: { side: string; id: string }) {
  const hero = readyMade(id);
  const shown = useCreature(id);
  const { creature } = shown;
  const name = titled(hero ? id : (creature?.name ?? id));
  const who = (
    <>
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
          facts(!hero && creature.level && `Level ${creature.level}`, `AC ${creature.ac}`, `${creature.hp} HP`)}
      </small>
    </>
  );
  return (
    <Member side={side} id={id} name={name} who={who}>
      <Hero side={side} id={id} shown={shown} />
    </Member>
  );
}
