// The scenario file that is open: the one truth, which every screen reads and changes.

import { batch, signal } from "@preact/signals";

import { tell } from "./notice.ts";
import * as storage from "./storage.ts";

/** The longest scenario that the workbench takes, in characters. */
export const MAX_LENGTH = 500_000;
export const TOO_LONG = "That is over the workbench's limit of 500,000 characters. The command takes larger files.";
const MOST_UNDONE = 200;
const RETRY_MS = 1_000;

export const id = signal("");
export const text = signal("");
export const past = signal<string[]>([]);
export const future = signal<string[]>([]);

/** The stored text that the open one was made from. */
let seen: string | undefined;
let lastGesture: object | undefined;

/** Saves a text that was made from `base`, and gives its id: a new one if another tab has changed the file since. */
function keep(fileId: string, next: string, base: string | undefined): string {
  const theirs = storage.stored(fileId);
  if (theirs === undefined || theirs === base || theirs === next) {
    storage.save(fileId, next);
    return fileId;
  }
  const fresh = storage.newId();
  storage.save(fresh, next);
  storage.setUnsaved(fileId, undefined);
  tell("Another tab changed this encounter too, so both versions are kept under Encounters.");
  return fresh;
}

function show(next: string): void {
  const kept = keep(id.value, next, seen);
  if (kept !== id.value) storage.noteOpen(kept);
  [id.value, text.value, seen] = [kept, next, storage.baseOf(kept)];
}

/** Nothing tells a page when storage has room again, so it keeps trying. */
export function keepSaving(): void {
  setInterval(() => {
    for (const [fileId, file] of Object.entries(storage.unsaved.value)) {
      if (fileId === id.value) show(file.text);
      else keep(fileId, file.text, file.base);
    }
  }, RETRY_MS);
}

function remember(): void {
  past.value = [...past.value.slice(-MOST_UNDONE), text.value];
  future.value = [];
}

/** Changes with the same `gesture` in a row are undone together. */
export function change(next: string, gesture: object = {}): void {
  if (next === text.value) return;
  if (next.length > MAX_LENGTH) throw new Error(TOO_LONG);
  batch(() => {
    if (gesture !== lastGesture) remember();
    lastGesture = gesture;
    show(next);
  });
}

function travel(from: typeof past, to: typeof past): void {
  const next = from.value.at(-1);
  if (next === undefined) return;
  batch(() => {
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, text.value];
    lastGesture = undefined;
    show(next);
  });
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

export function openSaved(savedId: string): boolean {
  const saved = storage.load(savedId);
  if (saved === undefined) return false;
  batch(() => {
    [id.value, text.value, past.value, future.value] = [savedId, saved, [], []];
  });
  [seen, lastGesture] = [storage.baseOf(savedId), undefined];
  storage.noteOpen(savedId);
  return true;
}

export function openNew(scenario: string): void {
  if (scenario.length > MAX_LENGTH) throw new Error(TOO_LONG);
  const fresh = storage.newId();
  storage.save(fresh, scenario);
  openSaved(fresh);
}

/** Opens the saved file that has this very text, or else a new one. */
export function openText(scenario: string): void {
  const same = storage.files().find((file) => file.text === scenario);
  if (same) openSaved(same.id);
  else openNew(scenario);
}

storage.onSavedElsewhere((savedId, saved) => {
  if (savedId !== id.value || savedId in storage.unsaved.value || saved !== storage.stored(savedId)) return;
  batch(() => {
    remember();
    text.value = saved;
  });
  [seen, lastGesture] = [saved, undefined];
});
