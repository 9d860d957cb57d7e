// A long job: its progress, its stopping, and whether its answer is still about the open file.

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";

import type { Progress } from "../../engine/messages.ts";
import { asProblem, type Reply, tools } from "../../engine/pool.ts";
import { together } from "../../scenario/edit.ts";
import { type Snapshot, snapshot } from "../../scenario/outline.ts";
import { text } from "../../store/file.ts";
import { download } from "../../store/transfer.ts";
import { Choice } from "../../ui/controls.tsx";
import { Page } from "../../ui/Page.tsx";
import { capitalized, grouped } from "../../ui/words.ts";

const QUICK_TRIALS = 1_000;

export const effort = signal("quick");

export const sampling = (quick = QUICK_TRIALS) => (effort.value === "quick" ? { trials: quick } : {});

/** Puts a request about the open file, and perhaps about more files. */
type Ask = <T>(request: object, files?: Record<string, string>) => Promise<Reply<T>>;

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
  }

  /** `work` may `show` part of its answer before it has the rest. */
  start(work: (ask: Ask, file: Snapshot, show: (answer: T) => void) => Promise<T>): void {
    this.#running.abort();
    const [running, file] = [(this.#running = new AbortController()), snapshot.value];
    const update = (state: State<T>) => running.signal.aborted || (this.state.value = state);
    const ask: Ask = (request, files) => {
      const place = this.progress.value.length;
      this.progress.value = [...this.progress.value, { done: 0, planned: 0 }];
      const onProgress = (now: Progress) =>
        running.signal.aborted || (this.progress.value = this.progress.value.with(place, now));
      return tools.ask(request, {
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

  /** Puts an answer into the file, which leaves the other answers as true as they were. */
  adopt(edits: () => void): void {
    const wasCurrent = this.isCurrent;
    together(edits);
    if (wasCurrent) this.basis.value = [...this.basis.value, text.value];
  }
}

export function JobView<T>({ job, children }: { job: Job<T>; children: (answer: T) => ComponentChildren }) {
  const { phase, answer, fault } = job.state.value;
  return (
    <div class="job" data-phase={phase}>
      {phase === "working" && <Working job={job} />}
      {phase === "stopped" && <p role="status">Stopped.</p>}
      {fault && (
        <p class="caution" role="alert">
          {capitalized(fault)}
        </p>
      )}
      {answer && !job.isCurrent && (
        <p class="caution">The encounter has changed since this was worked out. Run it again.</p>
      )}
      {answer && <div class={job.isCurrent ? undefined : "outdated"}>{children(answer)}</div>}
    </div>
  );
}

function Working<T>({ job }: { job: Job<T> }) {
  const sum = (key: keyof Progress) => job.progress.value.reduce((total, each) => total + each[key], 0);
  return (
    <div class="working">
      {job.isMeasured && sum("planned") > 0 ? (
        <progress aria-label={job.title} value={sum("done")} max={sum("planned")} />
      ) : (
        <progress aria-label={job.title} />
      )}
      <span>{grouped(sum("done"))} trials</span>
      <button type="button" onClick={() => job.stop()}>
        Stop
      </button>
    </div>
  );
}

export function PageOf<T>({ job, reply }: { job: Job<T>; reply: Reply<unknown> }) {
  const { html = "", csv } = reply.renderings;
  return (
    <Page title={job.title} html={html}>
      {csv && (
        <button type="button" onClick={() => download(`${job.title.toLowerCase()}.csv`, csv)}>
          Download CSV
        </button>
      )}
    </Page>
  );
}

/** A tool's form, which Enter or its button starts. */
export function Form({
  action,
  onStart,
  children,
}: {
  action: string;
  onStart: () => void;
  children: ComponentChildren;
}) {
  return (
    <form noValidate onSubmit={(event) => (event.preventDefault(), onStart())}>
      <div class="fields">
        {children}
        <Choice
          label="Effort"
          value={effort.value}
          options={[
            ["quick", "Quick"],
            ["thorough", "Thorough"],
          ]}
          onChange={(to) => (effort.value = to)}
        />
      </div>
      <p class="actions">
        <button type="submit" class="primary">
          {action}
        </button>
      </p>
    </form>
  );
}
