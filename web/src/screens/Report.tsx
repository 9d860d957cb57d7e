// The page that `--html` writes, from the trials behind the verdict.

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";

import { asProblem, type Reply, type Request, tools } from "../engine/pool.ts";
import { live, workersForIt } from "../scenario/live.ts";
import { snapshot } from "../scenario/snapshot.ts";
import { text } from "../store/file.ts";
import { download } from "../store/transfer.ts";
import { Fault } from "../ui/Message.tsx";
import { Page } from "../ui/Page.tsx";

export function Report() {
  const { phase, merge, result, planned = 1 } = live.value;
  /** The trials that a user chose not to wait beyond. */
  const early = useSignal<{ text: string; merge?: Request } | undefined>(undefined);
  const isEarly = early.value?.text === text.value;
  const request = isEarly ? early.value?.merge : phase === "done" ? merge : undefined;
  const rendered = useSignal<{ request?: Request; formats?: Reply<unknown>["renderings"]; fault?: string }>({});
  useEffect(() => {
    if (!request) return undefined;
    const wanted = new AbortController();
    tools
      .askTogether(request, workersForIt(), {
        files: snapshot.peek().files,
        formats: ["html", "json", "csv"],
        signal: wanted.signal,
      })
      .then(
        ({ renderings }) => (rendered.value = { request, formats: renderings }),
        (error) => wanted.signal.aborted || (rendered.value = { request, fault: asProblem(error).message }),
      );
    return () => wanted.abort();
  }, [request, rendered]);

  const { formats, fault } = rendered.value.request === request ? rendered.value : {};
  if (fault) return <Fault text={fault} />;
  if (!formats) {
    const isComing = phase === "checking" || phase === "fighting";
    return (
      <section class="card">
        <h2>The report</h2>
        <p role="status">
          {request
            ? "Drawing the charts and the replays…"
            : isComing
              ? "It comes, with charts and replays, once every trial is fought."
              : "There is none until the encounter can be fought. The verdict says why."}
        </p>
        {request && <progress aria-label="Report" />}
        {!request && isComing && <progress aria-label="Report" value={result?.trials ?? 0} max={planned} />}
        {!request && merge && (
          <p>
            <button type="button" onClick={() => (early.value = { text: text.value, merge })}>
              Show it from the trials so far
            </button>
          </p>
        )}
      </section>
    );
  }
  return (
    <Page title="Report" html={formats.html ?? ""}>
      <button type="button" onClick={() => download("results.json", formats.json ?? "")}>
        Download JSON
      </button>
      <button type="button" onClick={() => download("results.csv", formats.csv ?? "")}>
        Download CSV
      </button>
      {phase === "done" && request !== merge && (
        <button type="button" class="primary" onClick={() => (early.value = undefined)}>
          Show it from all the trials
        </button>
      )}
    </Page>
  );
}
