// The page that `--html` writes, from the trials behind the verdict.

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";

import { asProblem, type Reply, type Request, tools } from "../engine/pool.ts";
import { live, workersForIt } from "../scenario/live.ts";
import { snapshot } from "../scenario/snapshot.ts";
import { download } from "../store/transfer.ts";
import { Page } from "../ui/Page.tsx";
import { capitalized } from "../ui/words.ts";

export function Report() {
  const { phase, merge, result, planned = 1 } = live.value;
  const request = phase === "done" ? merge : undefined;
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
  if (fault)
    return (
      <p class="caution" role="alert">
        {capitalized(fault)}
      </p>
    );
  if (!formats) {
    const isComing = phase === "checking" || phase === "fighting" || phase === "done";
    return (
      <section class="card">
        <h2>The report</h2>
        <p role="status">
          {isComing
            ? "It comes, with charts and replays, once every trial is fought."
            : "There is none until the encounter can be fought. The verdict says why."}
        </p>
        {isComing && <progress aria-label="Report" value={result?.trials ?? 0} max={planned} />}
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
    </Page>
  );
}
