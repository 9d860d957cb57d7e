import { useSignal } from "@preact/signals";

import type { Setting } from "../engine/answers.ts";
import { edited, remove, set, together } from "../scenario/edit.ts";
import { at, flagAt, numberAt, wordAt } from "../scenario/outline.ts";
import { settings } from "../store/reference.ts";
import { Amount, Choice, Segments, Switch } from "../ui/controls.tsx";
import { Message } from "../ui/Message.tsx";
import { spelt } from "../ui/words.ts";
import { Job, sampling } from "./tools/job.ts";
import { JobView, PageOf } from "./tools/JobView.tsx";

const job = new Job("Rules");

function valueOf(key: string, usual: Setting["house"]): Setting["house"] {
  const read = typeof usual === "boolean" ? flagAt : typeof usual === "number" ? numberAt : wordAt;
  return read(["rules", key]) ?? usual;
}

/** Compares the open file with itself under a plain preset. */
function compareWith(preset: string, byRule: boolean): void {
  job.start(async (ask, { source, text }) => {
    const plain = edited(text, { op: "set", path: ["rules"], value: { preset } });
    const file = `${preset}-rules/${source.file}`;
    const request = { command: "compare", source: { file }, other: source.file, by_rule: byRule, sampling: sampling() };
    return ask(request, { files: { [file]: plain } });
  });
}

export function Rules() {
  const search = useSignal("");
  const preset = wordAt(["rules", "preset"]) === "srd" ? "srd" : "house";
  const all = Object.entries(settings() ?? {}).filter(([key]) => key !== "preset");
  const changed = all.filter(([key, setting]) => valueOf(key, setting[preset]) !== setting[preset]).map(([key]) => key);
  const words = search.value.toLowerCase().split(/[\s_-]+/);
  const found = all.filter(([key, { meaning }]) =>
    words.every((word) => `${key} ${meaning}`.toLowerCase().includes(word)),
  );
  const other = preset === "srd" ? "house" : "srd";
  return (
    <>
      <section class="card">
        <h2>Rules</h2>
        <Segments
          label="Preset"
          value={preset}
          options={[
            ["house", "House rules"],
            ["srd", "SRD as written"],
          ]}
          onChange={(to) => set(["rules", "preset"], to)}
        />
        <p class="muted">
          {changed.length === 0
            ? "Change any setting below, and then see what it did."
            : `Changed: ${changed.map(spelt).join(", ")}.`}
        </p>
        <p class="actions">
          <button
            type="button"
            class="primary"
            disabled={changed.length === 0}
            onClick={() => compareWith(preset, changed.length > 1)}
          >
            What did my changes do?
          </button>
          <button type="button" onClick={() => compareWith(other, false)}>
            Compare with {other === "srd" ? "the SRD" : "the house rules"}
          </button>
          {changed.length > 0 && (
            <button
              type="button"
              class="quiet"
              onClick={() => together(() => changed.forEach((key) => remove(["rules", key])))}
            >
              Reset all
            </button>
          )}
        </p>
        <JobView job={job}>{(reply) => <PageOf job={job} reply={reply} />}</JobView>
      </section>
      <section class="card">
        <input
          type="search"
          aria-label="Search the settings"
          placeholder="Search the settings"
          value={search.value}
          onInput={(event) => (search.value = event.currentTarget.value)}
        />
        {found.length === 0 && (
          <p class="muted">
            {all.length === 0 ? "Reading the rules…" : "No setting matches. Try one word, such as bleed."}
          </p>
        )}
        {found.map(([key, setting]) => (
          <Rule key={key} name={key} setting={setting} usual={setting[preset]} />
        ))}
      </section>
    </>
  );
}

function Rule({ name, setting, usual }: { name: string; setting: Setting; usual: Setting["house"] }) {
  const [path, label, value] = [["rules", name], spelt(name), valueOf(name, usual)];
  const change = (to: Setting["house"] | undefined) => set(path, to === usual ? undefined : to);
  return (
    <div class={`member rule ${value === usual ? "" : "changed"}`}>
      <div class="who">
        <b>{label}</b>
        <small>
          <Message text={setting.meaning} />
        </small>
      </div>
      {at(path) !== undefined && (
        <button type="button" class="quiet" aria-label={`Reset ${label}`} onClick={() => remove(path)}>
          Reset
        </button>
      )}
      {typeof value === "boolean" && <Switch label={label} bare value={value} onChange={change} />}
      {typeof value === "number" && (
        <Amount label={label} bare min={setting.min} max={setting.max} value={value} onChange={change} />
      )}
      {typeof value === "string" && (
        <Choice label={label} bare value={value} options={setting.words ?? []} onChange={change} />
      )}
    </div>
  );
}
