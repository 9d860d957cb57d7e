// Brings in stat blocks, character sheets, and files of creatures.

import { useSignal } from "@preact/signals";
import type { Ref } from "preact";

import { asProblem, desk } from "../engine/pool.ts";
import { append, remove, together } from "../scenario/edit.ts";
import { isTable, outline, outlineOf } from "../scenario/outline.ts";
import { countOf, enlist, isDefinedHere } from "../scenario/sides.ts";
import { MAX_LENGTH, TOO_LONG } from "../store/file.ts";
import { tell } from "../store/notice.ts";
import { textOf } from "../store/transfer.ts";
import { FilePicker } from "../ui/controls.tsx";
import { Fault } from "../ui/Message.tsx";
import { capitalized, titled } from "../ui/words.ts";

/** A whole book is added to the bestiary, and not to the fight. */
const MOST_ENLISTED = 8;
const MOST_NOTES = 60;

interface Reading {
  toml: string;
  ids: string[];
  notes: string[];
}

function creaturesIn(toml: string): string[] {
  const creatures = outlineOf(toml)?.creature;
  return isTable(creatures) ? Object.keys(creatures) : [];
}

async function read(name: string, text: string): Promise<Reading> {
  const ids = text.length > MAX_LENGTH ? [] : creaturesIn(text);
  if (ids.length > 0 && outlineOf(text)?.side) throw new Error("this is a whole scenario; open it under Encounters");
  if (ids.length > 0) return { toml: text, ids, notes: [] };
  const { renderings, warnings } = await desk.ask(
    { command: "import", files: [name] },
    { files: { [name]: text }, formats: ["text"] },
  );
  const toml = renderings.text ?? "";
  if (toml.length > MAX_LENGTH) throw new Error(TOO_LONG);
  return { toml, ids: creaturesIn(toml), notes: warnings };
}

function add(side: string, { toml, ids }: Reading): boolean {
  return together(() => {
    ids.filter(isDefinedHere).forEach((id) => remove(["creature", id]));
    append(toml);
    if (!outline.value) throw new Error("that defines something that the file already has; add it in the Text view");
    if (ids.length <= MOST_ENLISTED) ids.filter((id) => countOf(side, id) === 0).forEach((id) => enlist(side, id));
  });
}

interface Props {
  side: string;
  what: string;
  hint: string;
  /** For a way to the box from elsewhere on the screen. */
  box?: Ref<HTMLTextAreaElement>;
}

export function Importer({ side, what, hint, box }: Props) {
  const pasted = useSignal("");
  const state = useSignal<{ isReading?: boolean; reading?: Reading; fault?: string }>({});
  async function take(name: string, text: string | Promise<string>) {
    const mine = (state.value = { isReading: true });
    const outcome = await Promise.resolve(text)
      .then((whole) => read(name, whole))
      .then(
        (reading) => ({ reading }),
        (error) => ({ fault: asProblem(error).message }),
      );
    if (state.value === mine) state.value = outcome;
  }
  function drop(event: DragEvent) {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    void take(file.name, textOf(file));
  }
  function accept(reading: Reading) {
    if (!add(side, reading)) return;
    [pasted.value, state.value] = ["", {}];
    tell(reading.ids.length > MOST_ENLISTED ? "Added to the bestiary, under the type Yours." : `Added to ${side}.`);
  }
  const { isReading, reading, fault } = state.value;
  const replaced = reading?.ids.filter(isDefinedHere) ?? [];
  return (
    <div class="card" onDrop={drop}>
      <h2>Bring in a {what}</h2>
      <textarea
        ref={box}
        rows={4}
        aria-label={capitalized(what)}
        placeholder={hint}
        value={pasted.value}
        onInput={(event) => ([pasted.value, state.value] = [event.currentTarget.value, {}])}
      />
      <p class="actions">
        <button type="button" disabled={!pasted.value.trim()} onClick={() => take("the paste", pasted.value)}>
          Read it
        </button>
        <FilePicker label="Choose a file…" onPick={(file) => take(file.name, textOf(file))} />
        {isReading && <span role="status">Reading…</span>}
      </p>
      {fault && <Fault text={fault} />}
      {reading && (
        <div role="status">
          <h3>
            {reading.ids.slice(0, MOST_ENLISTED).map(titled).join(", ")}
            {reading.ids.length > MOST_ENLISTED && ` and ${reading.ids.length - MOST_ENLISTED} more`}
          </h3>
          {reading.notes.length === 0 && <p>All of it was understood.</p>}
          <ul class="notes">
            {reading.notes.slice(0, MOST_NOTES).map((note, place) => (
              <li key={place}>{note}</li>
            ))}
          </ul>
          {reading.notes.length > MOST_NOTES && (
            <p>
              And {reading.notes.length - MOST_NOTES} more notes. Each creature lists its own under{" "}
              <code>unmodelled</code>.
            </p>
          )}
          {replaced.length > 0 && (
            <p class="caution">This replaces the file's own {replaced.slice(0, MOST_ENLISTED).join(", ")}.</p>
          )}
          <button type="button" class="primary" onClick={() => accept(reading)}>
            Add to {reading.ids.length > MOST_ENLISTED ? "the bestiary" : side}
          </button>
        </div>
      )}
    </div>
  );
}
