import { limits } from "../engine/library.ts";
import { together } from "../scenario/edit.ts";
import { levelOf, setLevel } from "../scenario/levels.ts";
import { at } from "../scenario/outline.ts";
import { enlist, idsOf, memberIds, party, readyMade, replaceMember } from "../scenario/sides.ts";
import { tell } from "../store/notice.ts";
import { Choice, Rows } from "../ui/controls.tsx";
import { useCreature } from "../ui/useCreature.ts";
import { facts, spelt, titled } from "../ui/words.ts";
import { Conduct } from "./Conduct.tsx";
import { Hero, levelOptions } from "./Hero.tsx";
import { Importer } from "./Importer.tsx";
import { Member } from "./Member.tsx";

const USUAL_LEVEL = 3;

function levelAll(side: string, level: number): void {
  const heroes = memberIds(side).filter((id) => levelOf(id) !== undefined);
  let missed: string[] = [];
  if (!together(() => (missed = heroes.filter((id) => !setLevel(side, id, level))))) return;
  const fixed = heroes.filter((id) => !missed.includes(id) && at(["creature", id, "hp"]) !== undefined);
  const about = (ids: string[], words: string) => (ids.length > 0 ? [`${words}: ${ids.map(titled).join(", ")}.`] : []);
  const remarks = [...about(missed, "Left as they were"), ...about(fixed, "Hit points stay as the file gives them")];
  if (remarks.length > 0) tell(remarks.join(" "));
}

export function Party() {
  const side = party();
  const ids = memberIds(side);
  const levels = ids.flatMap((id) => levelOf(id) ?? []);
  const newLevel = Math.min(limits().level, levels[0] || USUAL_LEVEL);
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
              options={[["", "Set every level…"], ...levelOptions()]}
              onChange={(level) => levelAll(side, Number(level))}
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
                onClick={() => enlist(side, `${heroClass}-${newLevel}`)}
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
            options={levelOptions()}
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
