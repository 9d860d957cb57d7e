// The open file's name, and what can be done with the file as a whole.

import { useSignal } from "@preact/signals";

import { set } from "../scenario/edit.ts";
import { textAt } from "../scenario/outline.ts";
import { downloadScenario, snapshot } from "../scenario/snapshot.ts";
import { future, past, redo, text, undo } from "../store/file.ts";
import { linkTo } from "../store/link.ts";
import { fail } from "../store/notice.ts";
import { Text } from "../ui/controls.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Encounters } from "./Encounters.tsx";

export function Header() {
  const isChoosing = useSignal(false);
  const link = useSignal<string | undefined>(undefined);
  return (
    <header>
      <h1>Bloodied</h1>
      <Text
        label="Encounter name"
        bare
        placeholder="Untitled"
        value={textAt(["name"])}
        onChange={(name) => set(["name"], name)}
      />
      <div class="actions">
        <button type="button" class="quiet" aria-disabled={past.value.length === 0} onClick={undo}>
          Undo
        </button>
        <button type="button" class="quiet" aria-disabled={future.value.length === 0} onClick={redo}>
          Redo
        </button>
        <button type="button" onClick={() => (isChoosing.value = true)}>
          Encounters
        </button>
        <button type="button" onClick={() => linkTo(text.value).then((made) => (link.value = made), fail)}>
          Share
        </button>
      </div>
      {isChoosing.value && <Encounters onClose={() => (isChoosing.value = false)} />}
      {link.value && <Share link={link.value} onClose={() => (link.value = undefined)} />}
    </header>
  );
}

function Share({ link, onClose }: { link: string; onClose: () => void }) {
  const outcome = useSignal("");
  async function copy() {
    try {
      await navigator.clipboard.writeText(link);
      outcome.value = "Copied.";
    } catch {
      outcome.value = "The browser would not copy it. Select the link and copy it yourself.";
    }
  }
  return (
    <Dialog title="Share" onClose={onClose}>
      <p>The link holds the whole encounter, as it is now. Nothing is uploaded.</p>
      <input type="text" readOnly aria-label="Link" value={link} onFocus={(event) => event.currentTarget.select()} />
      <p class="actions">
        <button type="button" class="primary" onClick={copy}>
          Copy the link
        </button>
        <span role="status">{outcome}</span>
      </p>
      <p>
        Or keep the file. <code>bloodied run {snapshot.value.source.file}</code> gives the same numbers.
      </p>
      <p class="actions">
        <button type="button" onClick={downloadScenario}>
          Download the file
        </button>
      </p>
    </Dialog>
  );
}
