import { signal } from "@preact/signals";

import type { Suggested, Suggestion } from "../../engine/answers.ts";
import { percent, slug, wordsFor } from "../../engine/library.ts";
import { countOf, enemies, idsOf, memberIds, setMembers } from "../../scenario/sides.ts";
import { bestiary } from "../../store/reference.ts";
import { Choice, Text } from "../../ui/controls.tsx";
import { capitalized, facts, lineup, spelt, xpRating } from "../../ui/words.ts";
import { effort, Job, sampling } from "./job.ts";
import { Form, JobView } from "./JobView.tsx";

const ONLY_REPEATS = "Only monsters that are suggested already turned up.";

const SHAPE_NAMES: Record<string, string> = {
  elite: "A leader and followers",
  pack: "A pack",
  solo: "One monster",
  horde: "A horde",
};
const nameOf = (shape: string) => SHAPE_NAMES[shape] ?? spelt(shape);

interface Found {
  side: string;
  suggestions: Suggestion[];
  remarks: string[];
}

const job = new Job<Found>("Suggestions");
const wish = signal<{ danger: string; only?: string; around?: string; shape: string; side?: string }>({
  danger: "hard",
  shape: "",
});
let seed = 0;

const monstersOf = (suggestions: Suggestion[]) => suggestions.flatMap(({ foes }) => Object.keys(foes));

/** Whether two have a monster in common. That which both are built around counts only if they have no other. */
function areAlike(pair: [Suggestion, Suggestion], around = ""): boolean {
  const ids = monstersOf(pair).filter((id) => id !== slug(around));
  return ids.length === 0 || new Set(ids).size < ids.length;
}

function start(side: string): void {
  const { shape: chosen, ...terms } = wish.value;
  const count = (chosen ? 3 : 1) * (effort.value === "quick" ? 1 : 2);
  const request = { ...terms, command: "suggest", count, side, sampling: { ...sampling(), seed: ++seed } };
  job.start(async (ask, { source }, show) => {
    let found: Found = { side, suggestions: [], remarks: [] };
    const isNew = (one: Suggestion) => !found.suggestions.some((other) => areAlike([one, other], terms.around));
    // A search for each shape, so that they share the cores. One that another forestalls starts again.
    async function search(shape: string): Promise<void> {
      const before = found.suggestions;
      const except = monstersOf(before);
      const { result } = await ask<Suggested>({ ...request, source, shape, except }, { workers: 1 });
      const fresh = result.suggestions.filter(isNew);
      const areAllRepeats = fresh.length === 0 && result.suggestions.length > 0;
      if (areAllRepeats && found.suggestions.length > before.length) return search(shape);
      const remark = fresh.length === 0 && before.length > 0 ? ONLY_REPEATS : result.shortfall;
      const remarks = remark ? [...found.remarks, `${nameOf(shape)}: ${remark}`] : found.remarks;
      show((found = { side, suggestions: [...found.suggestions, ...fresh], remarks }));
    }
    await Promise.all((chosen ? [chosen] : wordsFor("shape")).map(search));
    return found;
  });
}

export function Suggest() {
  const sides = enemies();
  const { danger, only, around, shape } = wish.value;
  const side = sides.find((each) => each === wish.value.side) ?? sides.at(-1) ?? "";
  const ask = (part: Partial<typeof wish.value>) => (wish.value = { ...wish.value, ...part });
  const types = [...new Set(bestiary()?.srd.flatMap((each) => each.type ?? []))].toSorted();
  return (
    <>
      <Form action="Suggest" onStart={() => start(side)}>
        <Choice label="Danger" value={danger} options={wordsFor("danger")} onChange={(to) => ask({ danger: to })} />
        <Text
          label="Only"
          placeholder="undead cr 1..5"
          suggestions={types}
          value={only}
          onChange={(to) => ask({ only: to })}
        />
        <Text
          label="Built around"
          placeholder="Any monster"
          suggestions={idsOf("creature")}
          value={around}
          onChange={(to) => ask({ around: to })}
        />
        <Choice
          label="Shape"
          value={shape}
          options={[["", "One of each"], ...wordsFor("shape").map((each) => [each, nameOf(each)] as const)]}
          onChange={(to) => ask({ shape: to })}
        />
        {sides.length > 1 && (
          <Choice label="In place of" value={side} options={sides} onChange={(to) => ask({ side: to })} />
        )}
      </Form>
      <JobView job={job}>
        {(found) => (
          <>
            <ul class="plain" aria-label="Suggestions">
              {found.suggestions.map((each, place) => (
                <Entry key={place} side={found.side} suggestion={each} />
              ))}
            </ul>
            {job.state.value.phase === "done" && (
              <p class="muted">
                {found.suggestions.length > 0
                  ? "Suggest again for others."
                  : "Nothing fits. Try more monsters, another shape or another danger."}
              </p>
            )}
            <ul class="notes muted">
              {found.remarks.map((remark) => (
                <li key={remark}>{remark}</li>
              ))}
            </ul>
          </>
        )}
      </JobView>
    </>
  );
}

function Entry({ side, suggestion: { foes, result } }: { side: string; suggestion: Suggestion }) {
  const name = lineup(Object.entries(foes));
  const chances = result.sides[result.verdict?.side ?? ""];
  const [xp, ...moreFights] = result.xp_budget;
  const isInUse =
    memberIds(side).length === Object.keys(foes).length &&
    Object.entries(foes).every(([id, count]) => countOf(side, id) === count);
  return (
    <li class="member">
      <div class="who">
        <b>{name}</b>
        <small>
          {facts(
            capitalized(result.verdict?.danger ?? ""),
            chances && `wins ${percent(chances.win.mean)}%`,
            chances && `anyone drops ${percent(chances.any_down.mean)}%`,
            chances && `anyone dies ${percent(chances.any_death.mean)}%`,
            xp && moreFights.length === 0 && xpRating(xp),
          )}
        </small>
      </div>
      <button
        type="button"
        aria-label={`Use ${name}`}
        aria-disabled={isInUse || !job.isCurrent}
        onClick={() => job.adopt(() => setMembers(side, foes))}
      >
        {isInUse ? "In use" : "Use"}
      </button>
    </li>
  );
}
