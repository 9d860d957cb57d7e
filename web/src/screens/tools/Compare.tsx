import { signal } from "@preact/signals";

import { slug } from "../../engine/library.ts";
import { titleOf } from "../../scenario/outline.ts";
import { id } from "../../store/file.ts";
import { files } from "../../store/storage.ts";
import { Choice } from "../../ui/controls.tsx";
import { Job, sampling } from "./job.ts";
import { Form, JobView, PageOf } from "./JobView.tsx";
import { newSelection, useKnob } from "./knobs.tsx";

const job = new Job("Comparison", true);
const selection = newSelection();
const rival = signal("");

export function Compare() {
  const { assignment, fields } = useKnob(selection, "trial");
  const others = files().filter((file) => file.id !== id.value);
  const other = others.find((file) => file.id === rival.value);
  function start() {
    job.start((ask, { source }) => {
      if (!other) return ask({ command: "compare", source: { ...source, set: [assignment] }, sampling: sampling() });
      const file = `other/${slug(titleOf(other.text))}.toml`;
      return ask({ command: "compare", source, other: file, sampling: sampling() }, { files: { [file]: other.text } });
    });
  }
  return (
    <>
      <Form action="Compare" onStart={start}>
        <Choice
          label="With"
          value={other?.id ?? ""}
          options={[["", "Itself, changed"], ...others.map((file) => [file.id, titleOf(file.text)] as const)]}
          onChange={(to) => (rival.value = to)}
        />
        {!other && fields}
      </Form>
      <JobView job={job}>{(reply) => <PageOf job={job} reply={reply} />}</JobView>
    </>
  );
}
