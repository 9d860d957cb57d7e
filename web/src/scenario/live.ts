// The verdict of the open file, fought on every core and sharpened as trials come in.

import { computed, effect, signal } from "@preact/signals";

import type { Assessment, Checked, Problem } from "../engine/answers.ts";
import { asProblem, cores, desk, fighters, type Request } from "../engine/pool.ts";
import { text } from "../store/file.ts";
import { type Snapshot, snapshot } from "./snapshot.ts";

/** A burst of keys starts one run. */
const SETTLE_MS = 60;
/** Each worker's first share is this part of the run, and later ones take about so long. */
const FIRST_SHARE = 1 / 400;
const SHARE_MS = 250;
/** More combatants than this are fought only on request, and on one core: they can take minutes and gigabytes. */
const CROWD = 2_000;

export interface Live {
  phase: "checking" | "refused" | "no-fight" | "crowded" | "fighting" | "done";
  problem?: Problem;
  warnings?: Problem[];
  planned?: number;
  /** How many cores may fight it at once. */
  workers?: number;
  result?: Assessment;
  /** The request that gives `result`, and can render it. */
  merge?: Request;
}

const latest = signal<{ text: string; live: Live } | undefined>(undefined);
const allowedCrowd = signal<string | undefined>(undefined);

/** Never that of an earlier text. */
export const live = computed((): Live =>
  latest.value?.text === text.value ? latest.value.live : { phase: "checking" },
);

/** How many cores a job on the open file may use. */
export const workersForIt = () => live.peek().workers ?? cores;

export function fightTheCrowd(): void {
  allowedCrowd.value = text.value;
}

async function assess({ source, files }: Snapshot, mayCrowd: boolean, stop: AbortSignal, show: (live: Live) => void) {
  const asking = { files, signal: stop };
  const { encounter, warnings } = (await desk.ask<Checked>({ command: "check", source }, asking)).result;
  if (!encounter) return show({ phase: "no-fight", warnings });
  const [planned, isCrowd] = [encounter.default_trials, encounter.combatants > CROWD];
  const known = { warnings, planned, workers: isCrowd ? 1 : cores };
  if (isCrowd && !mayCrowd) return show({ ...known, phase: "crowded" });
  show({ ...known, phase: "fighting" });

  /** In the order of their trials, with a gap for each that is still being fought. */
  const parts: unknown[] = [];
  let next = 0;
  let merged: Pick<Live, "result" | "merge"> = {};

  async function report() {
    // Up to the first gap, so that every figure is that of a whole, shorter run.
    const gap = parts.indexOf(undefined);
    if (gap === 0) return;
    const merge = { command: "merge", source, parts: parts.slice(0, gap < 0 ? undefined : gap) };
    const { result } = await desk.ask<Assessment>(merge, asking);
    if (result.trials <= (merged.result?.trials ?? 0)) return;
    merged = { result, merge };
    show({ ...known, ...merged, phase: result.trials === planned ? "done" : "fighting" });
  }

  async function work(_: unknown, worker: number) {
    let share = Math.ceil(planned * FIRST_SHARE);
    while (next < planned) {
      const trials = { start: next, end: (next = Math.min(planned, next + share)) };
      const [place, began] = [parts.push(undefined) - 1, performance.now()];
      parts[place] = (await fighters.ask({ command: "run-part", source, trials }, asking)).result;
      share = Math.ceil(share * Math.min(6, Math.max(1, SHARE_MS / (performance.now() - began))));
      if (worker === 0) await report();
    }
  }

  await Promise.all(Array.from({ length: known.workers }, work));
  if (merged.result?.trials !== planned) await report();
  const withPlayRange = { command: "merge", source, parts, play_range: true };
  const { result } = await fighters.askTogether<Assessment>(withPlayRange, known.workers, asking);
  show({ ...known, ...merged, phase: "done", result });
}

export function keepAssessing(): void {
  effect(() => {
    const [file, mayCrowd, run] = [snapshot.value, allowedCrowd.value === text.value, new AbortController()];
    const show = (now: Live) => {
      if (!run.signal.aborted) latest.value = { text: file.text, live: now };
    };
    const refuse = (error: unknown) => {
      show({ phase: "refused", problem: asProblem(error) });
      run.abort();
    };
    const timer = setTimeout(() => assess(file, mayCrowd, run.signal, show).catch(refuse), SETTLE_MS);
    return () => {
      clearTimeout(timer);
      run.abort();
    };
  });
}
