// The scenario file that is open: the one truth, which every screen reads and changes.

import { batch, signal } from "@preact/signals";

import { tell } from "./notice.ts";
import * as storage from "./storage.ts";

/** The longest scenario that the workbench takes, in characters. */
export const MAX_LENGTH = 500_000;
export const TOO_LONG = "That is over the workbench's limit of 500,000 characters. The command takes larger files.";
const MOST_UNDONE = 200;

export const id = signal("");
export const text = signal("");
export const past = signal<string[]>([]);
export const future = signal<string[]>([]);

/** What storage held when this tab last looked. */
let seen: string | undefined;
let lastGesture: object | undefined;

function show(next: string): void {
  const theirs = storage.stored(id.value);
  if (theirs !== undefined && theirs !== seen) {
    id.value = storage.newId();
    seen = undefined;
    storage.noteOpen(id.value);
    tell("Another tab changed this encounter too, so both versions are kept under Encounters.");
  }
  text.value = next;
  if (storage.save(id.value, next)) seen = next;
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
  [seen, lastGesture] = [storage.stored(savedId), undefined];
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
