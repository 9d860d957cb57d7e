// Scenario files in the browser: one key each, so that tabs that work on different ones never meet.

import { signal } from "@preact/signals";

const PREFIX = "bloodied/file/";
const LATEST = "bloodied/latest";

interface Unsaved {
  text: string;
  /** What storage held of the file when this was made from it. */
  base?: string;
}

/** What a tab keeps in its history entry, which outlives a reload and needs no storage. */
interface TabState {
  open?: string;
  unsaved: Record<string, Unsaved>;
}

/** The files that storage had no room for. */
export const unsaved = signal((history.state as TabState | null)?.unsaved ?? {});
let open = (history.state as TabState | null)?.open;

/** Also drops any link from the address. */
export function rememberTab(): void {
  history.replaceState({ open, unsaved: unsaved.value } satisfies TabState, "", location.pathname + location.search);
}

/** Storage throws when it is full, and when the user has forbidden it. */
function attempt<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export const newId = () => `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 8)}`;

/** What every tab can see. */
export const stored = (id: string) => attempt((storage) => storage.getItem(PREFIX + id)) ?? undefined;

export const load = (id: string) => unsaved.value[id]?.text ?? stored(id);

/** The stored text that `load` gives, or that what it gives was made from. */
export const baseOf = (id: string) => (id in unsaved.value ? unsaved.value[id]?.base : stored(id));

export function setUnsaved(id: string, file: Unsaved | undefined): void {
  const { [id]: before, ...others } = unsaved.value;
  if (before?.text === file?.text) return;
  unsaved.value = file ? { ...others, [id]: file } : others;
  rememberTab();
}

export function save(id: string, text: string): void {
  const isStored = attempt((storage) => (storage.setItem(PREFIX + id, text), true));
  setUnsaved(id, isStored ? undefined : { text, base: stored(id) });
}

export function discard(id: string): void {
  attempt((storage) => storage.removeItem(PREFIX + id));
  setUnsaved(id, undefined);
}

/** Every file, the newest first. */
export function files(): { id: string; text: string }[] {
  const keys = (attempt((storage) => Object.keys(storage)) ?? []).filter((key) => key.startsWith(PREFIX));
  const ids = new Set([...keys.map((key) => key.slice(PREFIX.length)), ...Object.keys(unsaved.value)]);
  return [...ids]
    .toSorted()
    .toReversed()
    .map((id) => ({ id, text: load(id) ?? "" }));
}

export function noteOpen(id: string): void {
  open = id;
  attempt((storage) => storage.setItem(LATEST, id));
  rememberTab();
}

/** The file that this tab had open, or else the last that any had. */
export const lastOpen = () => open ?? attempt((storage) => storage.getItem(LATEST)) ?? undefined;

export function onSavedElsewhere(hear: (id: string, text: string) => void): void {
  addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(PREFIX) && newValue !== null) hear(key.slice(PREFIX.length), newValue);
  });
}
