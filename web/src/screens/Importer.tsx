// Brings in stat blocks, character sheets, and files of creatures.

import { signal } from "@preact/signals";
import type { Ref } from "preact";

import { asProblem } from "../engine/pool.ts";
import { together } from "../scenario/edit.ts";
import { copyIn, read, type Reading, replacedBy } from "../scenario/imports.ts";
import { countOf, enlist } from "../scenario/sides.ts";
import { tell } from "../store/notice.ts";
import { textOf } from "../store/transfer.ts";
import { FilePicker } from "../ui/controls.tsx";
import { Fault, Message } from "../ui/Message.tsx";
import { capitalized, titled } from "../ui/words.ts";

/** A whole book is added to the bestiary, and not to the fight. */
const MOST_ENLISTED = 8;
const MOST_NOTES = 60;
/** A longer paste is read like a file, since laying it out in the box would hang the page. */
const LONGEST_SHOWN = 100_000;

const newDraft = () => ({
  pasted: signal(""),
  state: signal<{ isReading?: boolean; reading?: Reading; fault?: string }>({}),
});

/** They outlive their screens, so that the user can look elsewhere meanwhile. */
const DRAFTS = { "stat block": newDraft(), "character sheet": newDraft() };

const creaturesIn = ({ defined }: Reading) => defined.flatMap(([kind, id]) => (kind === "creature" ? [id] : []));

const names = (defined: Reading["defined"]) =>
  defined
    .slice(0, MOST_ENLISTED)
    .map(([, id]) => titled(id))
    .join(", ") + (defined.length > MOST_ENLISTED ? ` and ${defined.length - MOST_ENLISTED} more` : "");

function destination(side: string, reading: Reading): string {
  const { length } = creaturesIn(reading);
  return length === 0 ? "the file" : length > MOST_ENLISTED ? "the bestiary" : side;
}

function add(side: string, reading: Reading): boolean {
  const ids = creaturesIn(reading);
  return together(() => {
    copyIn(reading);
    if (ids.length <= MOST_ENLISTED) ids.filter((id) => countOf(side, id) === 0).forEach((id) => enlist(side, id));
  });
}

interface Props {
  side: string;
  what: keyof typeof DRAFTS;
  hint: string;
  /** For a way to the box from elsewhere on the screen. */
  box?: Ref<HTMLTextAreaElement>;
}

export function Importer({ side, what, hint, box }: Props) {
  const { pasted, state } = DRAFTS[what];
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
  function paste(event: ClipboardEvent) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (text.length <= LONGEST_SHOWN) return;
    event.preventDefault();
    void take("the paste", text);
  }
  function accept(reading: Reading) {
    if (!add(side, reading)) return;
    [pasted.value, state.value] = ["", {}];
    tell(
      `Added to ${destination(side, reading)}${creaturesIn(reading).length > MOST_ENLISTED ? ", under the type Yours" : ""}.`,
    );
  }
  const { isReading, reading, fault } = state.value;
  const replaced = reading ? replacedBy(reading) : [];
  return (
    <div class="card" onDrop={drop}>
      <h2>Bring in a {what}</h2>
      <textarea
        ref={box}
        rows={4}
        aria-label={capitalized(what)}
        placeholder={hint}
        value={pasted.value}
        onPaste={paste}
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
          <h3>{names(reading.defined)}</h3>
          {reading.notes.length === 0 && <p>All of it was understood.</p>}
          <ul class="notes">
            {reading.notes.slice(0, MOST_NOTES).map((note, place) => (
              <li key={place}>
                <Message text={note} />
              </li>
            ))}
          </ul>
          {reading.notes.length > MOST_NOTES && (
            <p>
              And {reading.notes.length - MOST_NOTES} more notes. Each creature lists its own under{" "}
              <code>unmodelled</code>.
            </p>
          )}
          {replaced.length > 0 && <p class="caution">This replaces the file's own {names(replaced)}.</p>}
          <button type="button" class="primary" onClick={() => accept(reading)}>
            Add to {destination(side, reading)}
          </button>
        </div>
      )}
    </div>
  );
}
