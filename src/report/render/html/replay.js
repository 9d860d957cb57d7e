// Steps through the replays. Each step of a log carries what it changes, and all text is set as text.

/** @typedef {{ x: number, y: number }} Square */
/** @typedef {{ hp: number, max: number, at: Square | null, fate: string, held: string }} TokenState */
/** @typedef {Map<number, TokenState>} Board */

const MILLISECONDS_A_STEP = 1100;
// In squares. An arrow stops short of the middle of a token, where its mark is.
const ARROW_GAP = 0.25;
const ARROW_HEAD = 0.25;

/** @type {(parent: ParentNode, selector: string) => HTMLElement[]} */
const all = (parent, selector) => Array.from(parent.querySelectorAll(selector));
/** @type {(parent: ParentNode, selector: string) => HTMLElement} */
const one = (parent, selector) => all(parent, selector)[0];

/** The board once these steps are taken. @param {HTMLElement[]} steps @returns {Board} */
function boardAfter(steps) {
  return new Map(steps.flatMap((step) => JSON.parse(step.dataset.changes ?? "[]")));
}

/** @param {HTMLElement} row @param {TokenState} state */
function showRow(row, { hp, max, fate, held }) {
  one(row, ".hp").textContent = fate === "dead" || fate === "fled" ? fate : `${hp}/${max}`;
  one(row, ".held").textContent = held;
  one(row, ".fill").setAttribute("width", `${(100 * hp) / Math.max(max, 1)}%`);
}

/** A path from near one point to near another, with a head. @param {Square} from @param {Square} to */
function arrow(from, to) {
  const heading = Math.atan2(to.y - from.y, to.x - from.x);
  /** @type {(start: Square, length: number, turn?: number) => Square} */
  const along = ({ x, y }, length, turn = 0) => ({
    x: x + length * Math.cos(heading + turn),
    y: y + length * Math.sin(heading + turn),
  });
  const tip = along(to, -ARROW_GAP);
  return line(along(from, ARROW_GAP), tip) + line(along(tip, -ARROW_HEAD, 0.5), tip, along(tip, -ARROW_HEAD, -0.5));
}

/** @param {Square[]} points */
const line = (...points) => `M${points.map(({ x, y }) => `${+x.toFixed(2)} ${+y.toFixed(2)}`).join("L")}`;

/**
 * Places the tokens, and draws the step's moves and blows.
 * @param {HTMLElement} map @param {Board} before @param {Board} board @param {HTMLElement} step
 */
function showMap(map, before, board, step) {
  /** @type {(who: number, at: Square) => Square} */
  const middle = (who, { x, y }) => {
    const half = Number(one(map, `[data-who="${who}"]`).dataset.span) / 2;
    return { x: x + half, y: y + half };
  };
  let trail = "";
  for (const token of all(map, ".token")) {
    const who = Number(token.dataset.who);
    const [was, now] = [before.get(who)?.at, board.get(who)?.at];
    if (!now) continue;
    token.style.transform = `translate(${now.x}px, ${now.y}px) scale(${token.dataset.span})`;
    if (was && step.dataset.actor) trail += line(middle(who, was), middle(who, now));
  }
  /** @type {[number, number][]} */
  const blows = JSON.parse(step.dataset.blows ?? "[]");
  const arrows = blows.map(([by, who]) => {
    const [from, to] = [board.get(by)?.at, board.get(who)?.at];
    return from && to ? arrow(middle(by, from), middle(who, to)) : "";
  });
  one(map, ".trail").setAttribute("d", trail);
  one(map, ".blows").setAttribute("d", arrows.join(""));
}

/** @param {HTMLElement} replay @param {HTMLElement[]} steps @param {number} index */
function show(replay, steps, index) {
  const { stage, round, actor } = steps[index].dataset;
  const [before, board] = [boardAfter(steps.slice(0, index)), boardAfter(steps.slice(0, index + 1))];
  steps.forEach((step, other) => (step.ariaCurrent = other === index ? "step" : null));
  one(replay, "output").textContent = `${round === "0" ? "Start" : `Round ${round}`} · ${index + 1}/${steps.length}`;
  for (const piece of all(replay, "[data-who]")) {
    const state = board.get(Number(piece.dataset.who));
    piece.dataset.fate = state?.fate ?? "absent";
    piece.classList.toggle("acting", piece.dataset.who === actor);
    if (state && piece.matches("li")) showRow(piece, state);
  }
  for (const field of all(replay, ".field > *")) {
    field.hidden = field.dataset.stage !== stage;
    if (!field.hidden && field.matches("figure")) showMap(field, before, board, steps[index]);
  }
}

/** @param {HTMLElement} replay */
function bringToLife(replay) {
  const steps = all(replay, ".steps > li");
  const slider = /** @type {HTMLInputElement} */ (one(replay, "[type=range]"));
  const playButton = one(replay, "[data-go=play]");
  let timer = 0;

  /** The slider keeps the index within the steps. @param {number} index */
  const go = (index) => {
    slider.valueAsNumber = index;
    show(replay, steps, slider.valueAsNumber);
  };
  const isOver = () => slider.valueAsNumber === steps.length - 1;
  const pause = () => {
    clearInterval(timer);
    playButton.ariaPressed = "false";
  };
  const play = () => {
    go(isOver() ? 0 : slider.valueAsNumber + 1);
    playButton.ariaPressed = "true";
    timer = setInterval(() => (isOver() ? pause() : go(slider.valueAsNumber + 1)), MILLISECONDS_A_STEP);
  };
  const nextRound = () => {
    const now = slider.valueAsNumber;
    const next = steps.findIndex((step, index) => index > now && step.dataset.round !== steps[now].dataset.round);
    return next < 0 ? steps.length : next;
  };
  /** @type {(where: () => number) => () => void} */
  const jump = (where) => () => {
    pause();
    go(where());
  };

  one(replay, "[data-go=back]").onclick = jump(() => slider.valueAsNumber - 1);
  one(replay, "[data-go=next]").onclick = jump(() => slider.valueAsNumber + 1);
  one(replay, "[data-go=round]").onclick = jump(nextRound);
  slider.oninput = jump(() => slider.valueAsNumber);
  playButton.onclick = () => (playButton.ariaPressed === "true" ? pause() : play());
  replay.ontoggle = pause;
  replay.classList.add("live");
  go(0);
}

all(document, ".replay").forEach(bringToLife);
