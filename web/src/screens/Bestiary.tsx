import { useSignal } from "@preact/signals";

import type { Creature } from "../engine/answers.ts";
import { slug } from "../engine/library.ts";
import { tableAt } from "../scenario/outline.ts";
import { countOf, enlist, memberIds, party } from "../scenario/sides.ts";
import { bestiary } from "../store/reference.ts";
import { Choice } from "../ui/controls.tsx";
import { useCreature } from "../ui/useCreature.ts";
import { challenge, facts, titled } from "../ui/words.ts";
import { StatBlock } from "./Figures.tsx";

const FIRST_SHOWN = 8;
const MORE_SHOWN = 40;

export const summary = ({ cr, type, ac, hp }: Creature) =>
  facts(cr !== null && `CR ${challenge(cr)}`, type, ac && `AC ${ac}`, hp && `${hp} HP`);

/** The file's own creatures, apart from its heroes and its changes to built-in ones. */
function ownCreatures(builtIn: Creature[]): Creature[] {
  const others = new Set([...memberIds(party()), ...builtIn.map((each) => each.id)]);
  const ids = Object.keys(tableAt(["creature"])).filter((id) => !others.has(id));
  return ids.map((id) => ({ id, name: titled(id), type: "yours", cr: null, unmodelled: [] }));
}

export function Bestiary({ side }: { side: string }) {
  const filter = useSignal({ words: "", type: "", least: "", most: "", shown: FIRST_SHOWN });
  const narrow = (by: Partial<typeof filter.value>) => (filter.value = { ...filter.value, shown: FIRST_SHOWN, ...by });
  const books = bestiary();
  if (!books) return <p class="muted">Opening the bestiary…</p>;

  const builtIn = [...books.srd, ...books.house].toSorted((a, b) => a.id.localeCompare(b.id));
  const all = [...ownCreatures(builtIn), ...builtIn];
  const { words, type, least, most, shown } = filter.value;
  const wanted = slug(words.trim()).split("-");
  const labels = (each: Creature) =>
    `${each.id} ${each.type} ${each.size ?? ""} ${books.house.includes(each) ? "house" : ""}`;
  const isRated = ({ cr }: Creature) =>
    cr === null ? !least && !most : cr >= Number(least || 0) && cr <= Number(most || Infinity);
  const found = all.filter(
    (each) => (!type || each.type === type) && isRated(each) && wanted.every((word) => labels(each).includes(word)),
  );
  const types = [...new Set(all.flatMap((each) => each.type ?? []))].toSorted();
  const ratings = [...new Set(builtIn.flatMap((each) => each.cr ?? []))].toSorted((a, b) => a - b);
  const ratingOptions = (lead: string) => ratings.map((cr) => [String(cr), `${lead} ${challenge(cr)}`] as const);
  return (
    <>
      <div class="filters">
        <input
          type="search"
          aria-label="Search the bestiary"
          placeholder={`Search ${builtIn.length} monsters`}
          value={words}
          onInput={(event) => narrow({ words: event.currentTarget.value })}
        />
        <Choice
          label="Type"
          bare
          value={type}
          options={[["", "Any type"], ...types]}
          onChange={(to) => narrow({ type: to })}
        />
        <Choice
          label="Lowest CR"
          bare
          value={least}
          options={[["", "Min CR"], ...ratingOptions("From")]}
          onChange={(to) => narrow({ least: to })}
        />
        <Choice
          label="Highest CR"
          bare
          value={most}
          options={[["", "Max CR"], ...ratingOptions("Up to")]}
          onChange={(to) => narrow({ most: to })}
        />
      </div>
      {found.length === 0 && (
        <p class="muted">Nothing matches. Try fewer words or a wider range, or paste a stat block below.</p>
      )}
      <ul class="plain" aria-label="Monsters">
        {found.slice(0, shown).map((each) => (
          <Entry key={each.id} side={side} creature={each} isHouse={books.house.includes(each)} />
        ))}
      </ul>
      {found.length > shown && (
        <p>
          <button type="button" class="quiet" onClick={() => narrow({ shown: shown + MORE_SHOWN })}>
            Show more of the other {found.length - shown}
          </button>
        </p>
      )}
    </>
  );
}

function Entry({ side, creature, isHouse }: { side: string; creature: Creature; isHouse: boolean }) {
  const isOpen = useSignal(false);
  const count = countOf(side, creature.id);
  return (
    <li class="member">
      <div class="who">
        <b>{creature.name}</b>
        <small>
          {summary(creature)}
          {isHouse && " · house pack"}
        </small>
      </div>
      {count > 0 && <span class="badge">× {count}</span>}
      <button
        type="button"
        class="quiet"
        aria-label={`Read ${creature.name}`}
        aria-expanded={isOpen.value}
        onClick={() => (isOpen.value = !isOpen.value)}
      >
        {isOpen.value ? "Close" : "Read"}
      </button>
      <button type="button" aria-label={`Add ${creature.name}`} onClick={() => enlist(side, creature.id)}>
        Add
      </button>
      {isOpen.value && (
        <div class="opened">
          <Reading id={creature.id} />
        </div>
      )}
    </li>
  );
}

const Reading = ({ id }: { id: string }) => <StatBlock {...useCreature(id)} />;
