// A long job: its progress, its stopping, and whether its answer is still about the open file.

import { signal } from "@preact/signals";

import type { Progress } from "../../engine/messages.ts";
import { asProblem, type Reply, type Request, tools } from "../../engine/pool.ts";
import { together } from "../../scenario/edit.ts";
import { workersForIt } from "../../scenario/live.ts";
import { type Snapshot, snapshot } from "../../scenario/snapshot.ts";
import { id, text } from "../../store/file.ts";

const QUICK_TRIALS = 1_000;

export const effort = signal("quick");

/** Without a number of `thorough` trials, that is the command's default. */
export const sampling = (quick = QUICK_TRIALS, thorough?: number) => ({
  trials: effort.value === "quick" ? quick : thorough,
});

/** Puts a request about the open file, and perhaps about more `files`. Unless it says otherwise, on every core. */
type Ask = <T>(request: Request, more?: { files?: Record<string, string>; workers?: number }) => Promise<Reply<T>>;

interface State<T> {
  phase: "idle" | "working" | "stopped" | "failed" | "done";
  answer?: T;
  fault?: string;
}

/** It outlives its screen, so that the user can look elsewhere meanwhile. */
export class Job<T = Reply<unknown>> {
  readonly title: string;
  /** Whether it knows from the start how many trials it will fight. */
  readonly isMeasured: boolean;
  readonly state = signal<State<T>>({ phase: "idle" });
  readonly progress = signal<Progress[]>([]);
  /** The versions of the file that the answer holds for. */
  readonly basis = signal<string[]>([]);
  #running = new AbortController();

  constructor(title: string, isMeasured = false) {
    this.title = title;
    this.isMeasured = isMeasured;
    // An answer is about one encounter, and so is a job under way.
    id.subscribe(() => {
      this.#running.abort();
      this.state.value = { phase: "idle" };
    });
  }

  /** `work` may `show` part of its answer before it has the rest. */
  start(work: (ask: Ask, file: Snapshot, show: (answer: T) => void) => Promise<T>): void {
    this.#running.abort();
    const [running, file] = [(this.#running = new AbortController()), snapshot.value];
    const update = (state: State<T>) => running.signal.aborted || (this.state.value = state);
    const ask: Ask = (request, { files, workers = workersForIt() } = {}) => {
      const place = this.progress.value.length;
      this.progress.value = [...this.progress.value, { done: 0, planned: 0 }];
      const onProgress = (now: Progress) =>
        running.signal.aborted || (this.progress.value = this.progress.value.with(place, now));
      return tools.askTogether(request, workers, {
        files: { ...file.files, ...files },
        formats: ["html", "csv"],
        signal: running.signal,
        onProgress,
      });
    };
    [this.progress.value, this.basis.value] = [[], [file.text]];
    update({ phase: "working" });
    work(ask, file, (answer) => update({ phase: "working", answer }))
      .then(
        (answer) => update({ phase: "done", answer }),
        (error) => update({ phase: "failed", fault: asProblem(error).message }),
      )
      .finally(() => running.abort());
  }

  stop(): void {
    this.#running.abort();
    this.state.value = { ...this.state.value, phase: "stopped" };
  }

  get isCurrent(): boolean {
    return this.basis.value.includes(text.value);
  }

  /** Puts a current answer into the file, which leaves the others as true as they were. Gives whether it did. */
  adopt(edits: () => void): boolean {
    if (!this.isCurrent || !together(edits)) return false;
    this.basis.value = [...this.basis.value, text.value];
    return true;
  }
}
