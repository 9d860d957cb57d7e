// The files that this browser has saved.

import { useSignal } from "@preact/signals";

import { edited } from "../scenario/edit.ts";
import { outline, titleOf } from "../scenario/outline.ts";
import { id, openNew, openSaved, openText, text } from "../store/file.ts";
import { fail } from "../store/notice.ts";
import { openAnything, TEMPLATES } from "../store/start.ts";
import { discard, files, save } from "../store/storage.ts";
import { textOf } from "../store/transfer.ts";
import { FilePicker, Remove } from "../ui/controls.tsx";
import { Dialog } from "../ui/Dialog.tsx";

export const openFile = (file: File) => textOf(file).then(openText).catch(fail);

function duplicate(): void {
  const name = `${titleOf(text.value)} (copy)`;
  openNew(outline.value ? edited(text.value, { op: "set", path: ["name"], value: name }) : text.value);
}

export function Encounters({ onClose }: { onClose: () => void }) {
  const saved = useSignal(files());
  const removed = useSignal<{ id: string; text: string }[]>([]);
  const andClose = (act: () => unknown) => () => {
    act();
    onClose();
  };
  function remove(file: { id: string; text: string }) {
    discard(file.id);
    if (file.id === id.value) openAnything();
    [saved.value, removed.value] = [files(), [...removed.value, file]];
  }
  function restore() {
    removed.value.forEach((file) => save(file.id, file.text));
    [saved.value, removed.value] = [files(), []];
  }
  return (
    <Dialog title="Encounters" onClose={onClose}>
      <p class="muted">Saved in this browser as you work. Share has a file to keep anywhere else.</p>
      <ul class="saved">
        {saved.value.map((file) => (
          <li key={file.id}>
            <button
              type="button"
              class="quiet"
              aria-current={file.id === id.value}
              onClick={andClose(() => openSaved(file.id))}
            >
              {titleOf(file.text)}
            </button>
            <Remove what={titleOf(file.text)} onClick={() => remove(file)} />
          </li>
        ))}
      </ul>
      {removed.value.length > 0 && (
        <p class="actions" role="status">
          Removed {removed.value.map((file) => titleOf(file.text)).join(", ")}.
          <button type="button" onClick={restore}>
            Put back
          </button>
        </p>
      )}
      <h3>Start another</h3>
      <p class="actions">
        {Object.entries(TEMPLATES).map(([name, template]) => (
          <button key={name} type="button" onClick={andClose(() => openNew(template))}>
            {name}
          </button>
        ))}
        <button type="button" onClick={andClose(duplicate)}>
          A copy of this one
        </button>
        <FilePicker label="Open a file…" onPick={(file) => openFile(file).then(onClose)} />
      </p>
    </Dialog>
  );
}
