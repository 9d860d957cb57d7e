import { signal } from "@preact/signals";

import { party } from "../../scenario/sides.ts";
import { Choice } from "../../ui/controls.tsx";
import { Job, sampling } from "./job.ts";
import { Form, JobView, PageOf } from "./JobView.tsx";
import { newSelection, useKnob } from "./knobs.tsx";

const FIGURES = { any_death: "Anyone dies", any_down: "Anyone drops", win: "Wins" };

const job = new Job("Sweep", true);
const selection = newSelection();
const drawn = signal("any_down");

export function Sweep() {
  const { assignment, fields } = useKnob(selection, "curve");
  const figures = [...new Set([drawn.value, ...Object.keys(FIGURES)])].map((figure) => `sides.${party()}.${figure}`);
  const start = () =>
    job.start((ask, { source }) =>
      ask({ command: "sweep", source, vary: [assignment], figures, sampling: sampling() }),
    );
  return (
    <>
      <Form action="Sweep" onStart={start}>
        {fields}
        <Choice
          label="Draw first"
          value={drawn.value}
          options={Object.entries(FIGURES)}
          onChange={(to) => (drawn.value = to)}
        />
      </Form>
      <JobView job={job}>{(reply) => <PageOf job={job} reply={reply} />}</JobView>
    </>
  );
}
