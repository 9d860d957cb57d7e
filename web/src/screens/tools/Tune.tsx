import { signal } from "@preact/signals";

import { wordsFor } from "../../engine/library.ts";
import type { Reply } from "../../engine/pool.ts";
import type { Value } from "../../scenario/outline.ts";
import { party } from "../../scenario/sides.ts";
import { tell } from "../../store/notice.ts";
import { Amount, Choice } from "../../ui/controls.tsx";
import { Job, sampling } from "./job.ts";
import { Form, JobView, PageOf } from "./JobView.tsx";
import { newSelection, useKnob } from "./knobs.tsx";

const CHANCES = {
  any_death: "A chance that anyone dies",
  any_down: "A chance that anyone drops",
  win: "A chance to win",
};

interface Tuned {
  reply: Reply<{ set: Record<string, Value>; fit: string }>;
  knob: ReturnType<typeof useKnob>["knob"];
}

const job = new Job<Tuned>("Tuning");
const selection = newSelection();
const aim = signal("hard");
const chance = signal(10);

export function Tune() {
  const { knob, assignment, fields } = useKnob(selection, "search");
  const isAChance = aim.value in CHANCES;
  const goal = isAChance ? `sides.${party()}.${aim.value}=${chance.value}%` : aim.value;
  const start = () =>
    job.start(async (ask, { source }) => ({
      knob,
      reply: await ask({ command: "tune", source, vary: assignment, goal, sampling: sampling() }),
    }));
  return (
    <>
      <Form action="Tune" onStart={start}>
        {fields}
        <Choice
          label="Goal"
          value={aim.value}
          options={[...wordsFor("danger"), ...Object.entries(CHANCES)]}
          onChange={(to) => (aim.value = to)}
        />
        {isAChance && (
          <Amount
            label="Chance, %"
            min={0}
            max={100}
            value={chance.value}
            onChange={(to = 10) => (chance.value = to)}
          />
        )}
      </Form>
      <JobView job={job}>{(tuned) => <Answer {...tuned} />}</JobView>
    </>
  );
}

function Answer({ reply, knob: { label, apply } }: Tuned) {
  const [value = 0] = Object.values(reply.result.set);
  function adopt() {
    if (job.adopt(() => apply?.(value))) tell(`${label}: now ${String(value)}.`);
  }
  return (
    <>
      {apply && (
        <p class="actions">
          {label}: <b>{String(value)}</b>
          {reply.result.fit !== "met" && <span class="muted">(the nearest; none meets the goal)</span>}
          <button type="button" disabled={!job.isCurrent} onClick={adopt}>
            Use this value
          </button>
        </p>
      )}
      <PageOf job={job} reply={reply} />
    </>
  );
}
