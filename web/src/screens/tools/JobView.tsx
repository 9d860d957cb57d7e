// What every tool shows: its form, its progress and its page.

import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";

import { grouped } from "../../engine/library.ts";
import type { Progress } from "../../engine/messages.ts";
import type { Reply } from "../../engine/pool.ts";
import { download } from "../../store/transfer.ts";
import { Choice } from "../../ui/controls.tsx";
import { Fault } from "../../ui/Message.tsx";
import { Page } from "../../ui/Page.tsx";
import { effort, type Job } from "./job.ts";

export function JobView<T>({ job, children }: { job: Job<T>; children: (answer: T) => ComponentChildren }) {
  const { phase, answer, fault } = job.state.value;
  const [view, lastPhase] = [useRef<HTMLDivElement>(null), useRef(phase)];
  // On a phone, an answer would otherwise arrive below the screen.
  useEffect(() => {
    if (lastPhase.current !== phase) view.current?.scrollIntoView({ block: "nearest" });
    lastPhase.current = phase;
  }, [phase, view, lastPhase]);
  return (
    <div ref={view} class="job" data-phase={phase}>
      {phase === "working" && <Working job={job} />}
      {phase === "stopped" && <p role="status">Stopped.</p>}
      {fault && <Fault text={fault} />}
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
      {job.isMeasured && sum("done") < sum("planned") ? (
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
      <div class="fields">{children}</div>
      <div class="actions start">
        <button type="submit" class="primary">
          {action}
        </button>
        <Choice
          label="Effort"
          bare
          value={effort.value}
          options={[
            ["quick", "Quickly"],
            ["thorough", "Thoroughly"],
          ]}
          onChange={(to) => (effort.value = to)}
        />
      </div>
    </form>
  );
}
