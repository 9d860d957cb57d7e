// The panel that is always in view.

import { useSignal } from "@preact/signals";

import type { Assessment, Estimate, Way } from "../engine/answers.ts";
import { fixed, grouped, interval, percent, wordsFor } from "../engine/library.ts";
import { fightTheCrowd, type Live, live } from "../scenario/live.ts";
import { Message } from "../ui/Message.tsx";
import { goTo, screen } from "../ui/navigation.ts";
import { capitalized, titled, xpRating } from "../ui/words.ts";

export function Verdict() {
  const now = live.value;
  const isUnfolded = useSignal(false);
  const verdict = now.result?.verdict;
  return (
    <aside
      class={`verdict ${isUnfolded.value ? "unfolded" : ""}`}
      aria-label="Verdict"
      data-phase={now.phase}
      data-danger={verdict?.danger}
    >
      {now.phase === "refused" || now.phase === "no-fight" || now.phase === "crowded" ? (
        <Obstacle {...now} />
      ) : (
        <>
          <Headline {...now} />
          <Chances result={now.result} />
          <button
            type="button"
            class="quiet unfold"
            aria-expanded={isUnfolded.value}
            onClick={() => (isUnfolded.value = !isUnfolded.value)}
          >
            {isUnfolded.value ? "Less" : "More"}
          </button>
          <div class="more">
            <Trials {...now} />
            {now.result?.play_range && <PlayRange {...now.result.play_range} />}
            {now.result && <Details result={now.result} />}
            {now.warnings?.map(({ message }) => (
              <p key={message} class="caution">
                <Message text={message} />
              </p>
            ))}
          </div>
        </>
      )}
      <p class="unseen" role="status">
        {now.phase === "done" && verdict ? `Verdict: ${verdict.danger}` : ""}
      </p>
    </aside>
  );
}

function Obstacle({ phase, problem }: Live) {
  if (phase === "no-fight")
    return (
      <div class="obstacle">
        <h2>No fight yet</h2>
        <p>Add a party and some foes.</p>
      </div>
    );
  if (phase === "crowded") {
    return (
      <div class="obstacle">
        <h2>A very large battle</h2>
        <p>It may take minutes, and much memory.</p>
        <button type="button" onClick={fightTheCrowd}>
          Fight it anyway
        </button>
      </div>
    );
  }
  return (
    <div class="obstacle" role="alert">
      <h2>Cannot fight yet</h2>
      <p>
        <Message text={problem?.message ?? ""} />
      </p>
      {problem?.place && screen.value !== "Text" && (
        <button type="button" onClick={() => goTo("Text")}>
          Show it in the text
        </button>
      )}
    </div>
  );
}

function Headline({ result }: Live) {
  const verdict = result?.verdict;
  const dangers = wordsFor("danger");
  const place = (word = "") => dangers.indexOf(word);
  const [least, most] = [place(verdict?.at_least), place(verdict?.at_most)];
  const range = verdict && verdict.at_least !== verdict.at_most ? `${verdict.at_least} to ${verdict.at_most}` : "";
  const [xp, ...moreFights] = result?.xp_budget ?? [];
  return (
    <div class="headline">
      <h2>{verdict ? capitalized(verdict.danger) : result ? "No verdict" : "Fighting…"}</h2>
      <p class="range">{range ? `Could be ${range}` : verdict && `for ${verdict.side}`}</p>
      <div class="scale" aria-hidden="true">
        {dangers.map((danger, step) => (
          <span
            key={danger}
            title={danger}
            data-danger={danger}
            class={danger === verdict?.danger ? "earned" : step >= least && step <= most ? "possible" : ""}
          />
        ))}
      </div>
      <p class="xp">
        {xp && (moreFights.length > 0 ? `${result?.xp_budget.length} fights` : `By the book: ${xpRating(xp)}`)}
      </p>
    </div>
  );
}

const leadSide = (result: Assessment) =>
  result.verdict ? result.sides[result.verdict.side] : Object.values(result.sides)[0];

function Chances({ result }: { result: Assessment | undefined }) {
  const side = result && leadSide(result);
  const chance = (label: string, estimate: Estimate | undefined) => (
    <div>
      <dt>{label}</dt>
      <dd>
        <strong>{estimate ? `${percent(estimate.mean)}%` : "–"}</strong>
        <small>{estimate && `${interval(estimate.mean, estimate.low, estimate.high)}%`}</small>
      </dd>
    </div>
  );
  return (
    <dl class="chances">
      {chance("Wins", side?.win)}
      {chance("Anyone drops", side?.any_down)}
      {chance("Anyone dies", side?.any_death)}
      <div>
        <dt>Rounds</dt>
        <dd>
          <strong>{result ? fixed(result.rounds.mean, 1) : "–"}</strong>
          <small>{result && "on average"}</small>
        </dd>
      </div>
    </dl>
  );
}

function Trials({ phase, result, planned = 1 }: Live) {
  const done = result?.trials ?? 0;
  return (
    <div class="trials">
      <progress aria-label="Trials fought" value={done} max={planned} />
      <small>
        {phase === "done" ? `${grouped(done)} trials. Ranges are 95% intervals.` : `${grouped(done)} trials so far`}
      </small>
    </div>
  );
}

function PlayRange({ foes_on_instinct, playing_loosely }: NonNullable<Assessment["play_range"]>) {
  const way = (label: string, chances: Way | null) =>
    chances && (
      <tr data-danger={chances.danger}>
        <th scope="row">
          {label}: <b>{chances.danger}</b>
        </th>
        <td>{percent(chances.win.mean)}%</td>
        <td>{percent(chances.any_death.mean)}%</td>
      </tr>
    );
  return (
    <table class="play">
      <thead>
        <tr>
          <th scope="col">How play matters</th>
          <th scope="col">Wins</th>
          <th scope="col">Death</th>
        </tr>
      </thead>
      <tbody>
        {way("Foes on instinct", foes_on_instinct)}
        {way("Loose play", playing_loosely)}
      </tbody>
    </table>
  );
}

function Details({ result }: { result: Assessment }) {
  const members = Object.entries(leadSide(result)?.members ?? {}).slice(0, 12);
  const unmodelled = Object.entries(result.unmodelled).slice(0, 40);
  return (
    <>
      <table>
        <thead>
          <tr>
            <td />
            <th scope="col">Drops</th>
            <th scope="col">Dies</th>
          </tr>
        </thead>
        <tbody>
          {members.map(([name, { ever_down, dead }]) => (
            <tr key={name}>
              <th scope="row">{titled(name)}</th>
              <td>{percent(ever_down.mean)}%</td>
              <td>{percent(dead.mean)}%</td>
            </tr>
          ))}
        </tbody>
      </table>
      {result.xp_budget.length > 1 && (
        <ul class="plain muted">
          {result.xp_budget.slice(0, 12).map((rating) => (
            <li key={rating.stage}>
              {capitalized(result.stages[rating.stage]?.name ?? "")}: {xpRating(rating)}
            </li>
          ))}
        </ul>
      )}
      {unmodelled.length > 0 && (
        <details>
          <summary>Not simulated</summary>
          <ul class="plain muted">
            {unmodelled.map(([id, parts]) => (
              <li key={id}>
                <b>{titled(id)}:</b> {parts.join("; ")}
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}
