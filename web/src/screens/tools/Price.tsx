import { signal } from "@preact/signals";

import { enemies, party } from "../../scenario/sides.ts";
import { Amount, Choice, Text } from "../../ui/controls.tsx";
import { Job, sampling } from "./job.ts";
import { Form, JobView, PageOf } from "./JobView.tsx";

const EXAMPLES = ["1d4 bleed", "1d6 fire", "dazed", "prone", "frightened", "poisoned", "shocked"];
/** The command's default is for an average over many encounters, and too few for one. */
const TRIALS = [2_000, 10_000] as const;

const job = new Job("Price");
const terms = signal<{ rider?: string; side?: string; dc?: number; rounds?: number }>({ rider: EXAMPLES[0] });

export function Price() {
  const sides = [party(), ...enemies()];
  const { rider, dc, rounds } = terms.value;
  const side = sides.find((each) => each === terms.value.side) ?? party();
  const offer = (part: typeof terms.value) => (terms.value = { ...terms.value, ...part });
  const start = () =>
    job.start((ask, { source }) =>
      ask({ ...terms.value, command: "price", encounter: source.file, side, sampling: sampling(...TRIALS) }),
    );
  return (
    <>
      <Form action="Price" onStart={start}>
        <Text
          label="Damage or a condition"
          suggestions={EXAMPLES}
          value={rider}
          onChange={(to) => offer({ rider: to })}
        />
        <Choice label="On each hit by" value={side} options={sides} onChange={(to) => offer({ side: to })} />
        <Amount
          label="DC of a save"
          min={1}
          max={40}
          placeholder="No save"
          value={dc}
          onChange={(to) => offer({ dc: to })}
        />
        <Amount
          label="Rounds of a condition"
          min={1}
          max={100}
          placeholder="1"
          value={rounds}
          onChange={(to) => offer({ rounds: to })}
        />
      </Form>
      <JobView job={job}>{(reply) => <PageOf job={job} reply={reply} />}</JobView>
    </>
  );
}
