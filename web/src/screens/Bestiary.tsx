import { useSignal } from "@preact/signals";

import type { Creature } from "../engine/answers.ts";
import { challenge, findMonsters, wordsFor } from "../engine/library.ts";
import { asProblem } from "../engine/pool.ts";
import { tableAt } from "../scenario/outline.ts";
import { countOf, enlist, memberIds, party } from "../scenario/sides.ts";
import { bestiary } from "../store/reference.ts";
import { Choice } from "../ui/controls.tsx";
import { Message } from "../ui/Message.tsx";
import { useCreature, useMonsters } from "../ui/useCreature.ts";
import { facts, titled } from "../ui/words.ts";
import { StatBlock } from "./Figures.tsx";

const FIRST_SHOWN = 8;
const MORE_SHOWN = 40;

export const summary = ({ cr, type, ac, hp }: Creature) =>
  facts(cr !== null && `CR ${challenge(cr)}`, type, ac && `AC ${ac}`, hp && `${hp} HP`);

interface Monster extends Creature {
  house?: boolean;
  yours?: boolean;
}

/** The file's own creatures, apart from its heroes and its changes to built-in ones. */
function ownIds(): string[] {
  const others = new Set([...memberIds(party()), ...wordsFor("creature")]);
  return Object.keys(tableAt(["creature"])).filter((id) => !others.has(id));
}

/** The type is not part of the query, where `giant` would find a Giant Rat. */
function search(all: Monster[], query: string, type: string): { found: Monster[]; fault?: string } {
  const ofTheType = all.filter((each) => !type || (type === "yours" ? each.yours : each.type === type));
  try {
    return { found: findMonsters(query, ofTheType) };
  } catch (error) {
    return { found: [], fault: asProblem(error).message };
  }
}

export function Bestiary({ side }: { side: string }) {
  const filter = useSignal({ words: "", type: "", least: "", most: "", shown: FIRST_SHOWN });
  const narrow = (by: Partial<typeof filter.value>) => (filter.value = { ...filter.value, shown: FIRST_SHOWN, ...by });
  const { words, type, least, most, shown } = filter.value;
  const query = `${least && `cr ${least}..`} ${most && `cr ..${most}`} ${words}`.trim();
  const [books, ids] = [bestiary(), ownIds()];
  const described = useMonsters(ids.length > 0 && Boolean(query || type));
  if (!books) return <p class="muted">Opening the bestiary…</p>;

  const house = books.house.map((each) => ({ ...each, house: true }));
  const builtIn = [...books.srd, ...house].toSorted((a, b) => a.id.localeCompare(b.id));
  const own = ids.map((id): Monster => {
    const figures = described?.find((each) => each.id === id);
    return { cr: null, unmodelled: [], ...figures, id, name: titled(id), yours: true };
  });
  const { found, fault } = search([...own, ...builtIn], query, type);
  const types = [...new Set(builtIn.flatMap((each) => each.type ?? []))].toSorted();
  const ratings = [...new Set(builtIn.flatMap((each) => each.cr ?? []))].toSorted((a, b) => a - b);
  const ratingOptions = (lead: string) => ratings.map((cr) => [String(cr), `${lead} ${challenge(cr)}`] as const);
  return (
    <>
      <div class="filters">
        <input
          type="search"
          maxLength={200}
          aria-label="Search the bestiary"
          placeholder={`Search ${builtIn.length} monsters`}
          value={words}
          onInput={(event) => narrow({ words: event.currentTarget.value })}
        />
        <Choice
          label="Type"
          bare
          value={type}
          options={[["", "Any type"], ...(own.length > 0 ? ["yours"] : []), ...types]}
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
        <p class="muted">
          <Message text={fault ?? "Nothing matches. Try fewer words or a wider range, or paste a stat block below."} />
        </p>
      )}
      <ul class="plain" aria-label="Monsters">
        {found.slice(0, shown).map((each) => (
          <Entry key={each.id} side={side} creature={each} />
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

function Entry({ side, creature }: { side: string; creature: Monster }) {
  const isOpen = useSignal(false);
  const count = countOf(side, creature.id);
  return (
    <li class="member">
      <div class="who">
        <b>{creature.name}</b>
        <small>
          {[summary(creature), creature.house && "house pack", creature.yours && "yours"].filter(Boolean).join(" · ")}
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
