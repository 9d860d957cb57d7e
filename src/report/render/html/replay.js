// Steps through the replays. Each step of a log carries what it changes, and all text is set as text.

/** @typedef {{ x: number, y: number }} Square */
/** @typedef {{ hp: number, max: number, at: Square | null, span: number, fate: string, held: string }} TokenState */
/** @typedef {Map<number, TokenState>} Board */

const MILLISECONDS_A_STEP = 1100;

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

/** @param {HTMLElement} token @param {TokenState} state */
function showToken(token, { at, span, held }) {
  if (at) token.style.transform = `translate(${at.x}px, ${at.y}px) scale(${span})`;
  token.classList.toggle("unseen", /\b(hidden|invisible|burrowed)\b/.test(held));
}

/** @param {HTMLElement} replay @param {HTMLElement[]} steps @param {number} index */
function show(replay, steps, index) {
  const { stage, title, actor } = steps[index].dataset;
  const board = boardAfter(steps.slice(0, index + 1));
  steps.forEach((step, other) => (step.ariaCurrent = other === index ? "step" : null));
  one(replay, ".steps").scrollTop = steps[index].offsetTop;
  one(replay, "output").textContent = `${title} · ${index + 1}/${steps.length}`;
  for (const piece of all(replay, "[data-who]")) {
    const state = board.get(Number(piece.dataset.who));
    piece.dataset.fate = state?.fate ?? "absent";
    piece.classList.toggle("acting", piece.dataset.who === actor);
    if (state) (piece.matches("li") ? showRow : showToken)(piece, state);
  }
  for (const part of all(replay, ":is(.field, .keys) > *")) part.hidden = part.dataset.stage !== stage;
  for (const layer of all(replay, "[data-from]")) {
    layer.toggleAttribute("hidden", index < Number(layer.dataset.from) || index >= Number(layer.dataset.to));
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
  /** The next step that differs from this one in some way. @param {"title" | "stage"} key */
  const nextOther = (key) => () => {
    const now = slider.valueAsNumber;
    const next = steps.findIndex((step, index) => index > now && step.dataset[key] !== steps[now].dataset[key]);
    return next < 0 ? steps.length : next;
  };
  /** @type {(where: () => number) => () => void} */
  const jump = (where) => () => {
    pause();
    go(where());
  };

  one(replay, "[data-go=back]").onclick = jump(() => slider.valueAsNumber - 1);
  one(replay, "[data-go=next]").onclick = jump(() => slider.valueAsNumber + 1);
  one(replay, "[data-go=round]").onclick = jump(nextOther("title"));
  all(replay, "[data-go=stage]").forEach((button) => (button.onclick = jump(nextOther("stage"))));
  slider.oninput = jump(() => slider.valueAsNumber);
  playButton.onclick = () => (playButton.ariaPressed === "true" ? pause() : play());
  replay.ontoggle = pause;
  replay.classList.add("live");
  go(0);
}

all(document, ".replay").forEach(bringToLife);
