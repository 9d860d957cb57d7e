import "./styles/base.css";
import "./styles/layout.css";
import "./styles/screens.css";

import { render } from "preact";

import { loadLibrary } from "./engine/library.ts";
import { keepAssessing } from "./scenario/live.ts";
import { App } from "./shell/App.tsx";
import { openFile } from "./shell/Encounters.tsx";
import { keepSaving, redo, undo } from "./store/file.ts";
import { openAtStart } from "./store/start.ts";
import { unsaved } from "./store/storage.ts";

/** A box that is being typed in has an undo of its own. */
function undoByKey(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  const isTyping = event.target instanceof Element && event.target.matches("textarea, [type=text], [type=search]");
  if (!(event.ctrlKey || event.metaKey) || event.altKey || isTyping || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
}

/** A file that nothing else takes is a scenario. */
function openDropped(event: DragEvent): void {
  const file = event.dataTransfer?.files[0];
  if (!file || event.defaultPrevented) return;
  event.preventDefault();
  void openFile(file);
}

const root = document.querySelector("#workbench") as HTMLElement;
try {
  await loadLibrary();
  await openAtStart();
  keepSaving();
  keepAssessing();
  root.replaceChildren();
  render(<App />, root);
  addEventListener("keydown", undoByKey);
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", openDropped);
  addEventListener("beforeunload", (event) => Object.keys(unsaved.value).length > 0 && event.preventDefault());
} catch (error) {
  render(
    <p class="loading" role="alert">
      The workbench could not start: {String(error)}. Check the connection and reload.
    </p>,
    root,
  );
}

// Browsers have service workers only on a secure host, and may refuse one. The open page works offline without it.
if (import.meta.env.PROD) navigator.serviceWorker?.register("offline.js").catch(() => undefined);
