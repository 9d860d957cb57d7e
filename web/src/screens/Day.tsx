import { percent, slug } from "../engine/library.ts";
import { addFight, addStage, removeStage } from "../scenario/day.ts";
import { set, swap } from "../scenario/edit.ts";
import { live } from "../scenario/live.ts";
import { at, listAt, numberAt, textAt, textsAt, wordAt } from "../scenario/outline.ts";
import { countOf, fightersIn, fights, memberIds, party, stageCount } from "../scenario/sides.ts";
import { Amount, Choice, Remove, Rows, Text } from "../ui/controls.tsx";
import { goTo } from "../ui/navigation.ts";
import { lineup, spelt, xpRating } from "../ui/words.ts";

export function Day() {
  const stages = listAt(["stage"]).map((_, stage) => stage);
  return (
    <section class="card">
      <h2>The day</h2>
      <p class="muted">
        {stages.length === 0 && "This is one fight, by a fresh party. Add more to see what a day costs. "}
        Wounds, spent spells and Exhaustion carry over, and the day ends at the first fight that is not won.
      </p>
      <Rows of={stages}>{(stage) => <Stage key={stage} stage={stage} />}</Rows>
      <p class="actions">
        <button type="button" onClick={addFight}>
          Add a fight
        </button>
        <button type="button" onClick={() => addStage({ rest: "short" })}>
          Add a short rest
        </button>
        <button type="button" onClick={() => addStage({ rest: "long" })}>
          Add a long rest
        </button>
        {stages.length > 0 && (
          <button type="button" class="quiet" onClick={() => goTo("Foes")}>
            Change the foes
          </button>
        )}
      </p>
    </section>
  );
}

function Stage({ stage }: { stage: number }) {
  const path = (key: string) => ["stage", stage, key];
  const sides = fightersIn(stage);
  const [isFight, rest] = [sides.length > 0, wordAt(path("rest"))];
  const title = isFight
    ? `Fight ${fights().indexOf(stage) + 1}`
    : rest
      ? "Rest"
      : at(path("hours")) === undefined
        ? "Drinking"
        : "Time passes";
  const foes = sides.slice(1, 9).flatMap((side) =>
    memberIds(side)
      .slice(0, 12)
      .map((id): [string, number] => [id, countOf(side, id)]),
  );
  const surprised = textsAt(path("surprised"))
    .map((side) => slug(side))
    .join(" ");
  const [isFirst, isLast] = [stage === 0, stage === stageCount() - 1];
  return (
    <div class={`member stage ${isFight ? "fight" : ""}`} role="group" aria-label={`Stage ${stage + 1}`}>
      <div class="who">
        <b>{title}</b>
        {isFight && (
          <small>
            {sides.slice(1, 9).map(spelt).join(", ")}: {lineup(foes)}
          </small>
        )}
      </div>
      {rest && (
        <Choice label="Length" bare value={rest} options={["short", "long"]} onChange={(to) => set(path("rest"), to)} />
      )}
      {at(path("hours")) !== undefined && (
        <Amount
          label="Hours"
          bare
          min={0}
          value={numberAt(path("hours"))}
          onChange={(hours = 1) => set(path("hours"), hours)}
        />
      )}
      <button
        type="button"
        class="quiet icon"
        aria-label="Earlier"
        aria-disabled={isFirst}
        onClick={() => isFirst || swap(["stage"], stage - 1)}
      >
        ↑
      </button>
      <button
        type="button"
        class="quiet icon"
        aria-label="Later"
        aria-disabled={isLast}
        onClick={() => isLast || swap(["stage"], stage)}
      >
        ↓
      </button>
      {!(isFight && fights().length === 1) && <Remove what={title} onClick={() => removeStage(stage)} />}
      {isFight && (
        <div class="opened">
          <div class="fields">
            <Text label="Name" value={textAt(path("name"))} onChange={(name) => set(path("name"), name)} />
            <Choice
              label="Surprised"
              value={surprised}
              options={[["", "Nobody"], ...sides]}
              onChange={(side) => set(path("surprised"), side ? side.split(" ") : undefined)}
            />
          </div>
          <StageResult stage={stage} />
        </div>
      )}
    </div>
  );
}

function StageResult({ stage }: { stage: number }) {
  const { result, phase } = live.value;
  const outcome = result?.stages[stage];
  const side = Object.entries(outcome?.sides ?? {}).find(([name]) => slug(name) === party())?.[1];
  const xp = result?.xp_budget.find((rating) => rating.stage === stage);
  if (!outcome || !side)
    return <p class="muted">{phase === "checking" || phase === "fighting" ? "Fighting…" : "Not fought."}</p>;
  return (
    <p>
      {outcome.reached.mean === 0 ? (
        "No day gets this far."
      ) : (
        <>
          Reached on {percent(outcome.reached.mean)}% of days. Then won <b>{percent(side.win.mean)}%</b>; someone drops{" "}
          <b>{percent(side.any_down.mean)}%</b>; someone dies <b>{percent(side.any_death.mean)}%</b>.
        </>
      )}
      {xp && <span class="muted"> {xpRating(xp)}.</span>}
    </p>
  );
}
