import { useSignal } from "@preact/signals";
import { useId } from "preact/hooks";

import { limits } from "../engine/library.ts";
import { set, together } from "../scenario/edit.ts";
import {
  type Brush,
  legendBrushes,
  lookOf,
  PLAIN_BRUSHES,
  readMap,
  resized,
  type Squares,
  writeMap,
} from "../scenario/map.ts";
import { at, numberAt, type Path, tableAt, textAt } from "../scenario/outline.ts";
import { Amount, Text } from "../ui/controls.tsx";
import { capitalized, spelt, titled } from "../ui/words.ts";

type Square = readonly [x: number, y: number];

const ARROWS: Record<string, Square> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PLAIN_LOOKS = ["open", "wall", "difficult"];

/** The squares from one to another, so that a quick stroke leaves no gaps. */
function line([x, y]: Square, [toX, toY]: Square): Square[] {
  const steps = Math.max(Math.abs(toX - x), Math.abs(toY - y), 1);
  return Array.from({ length: steps + 1 }, (_, step) => [
    Math.round(x + ((toX - x) * step) / steps),
    Math.round(y + ((toY - y) * step) / steps),
  ]);
}

function painted(squares: Squares, where: Square[], symbol: string): Squares {
  return squares.map((row, y) =>
    row.map((old, x) => (where.some((square) => square[0] === x && square[1] === y) ? symbol : old)),
  );
}

export function MapPainter({ field, camps }: { field: Path; camps: string[] }) {
  const id = useId();
  const chosen = useSignal("#");
  const cursor = useSignal<Square>([0, 0]);
  /** The map while a stroke is under way. */
  const stroke = useSignal<Squares | undefined>(undefined);

  const written = readMap(textAt([...field, "map"]) ?? "");
  const [width, height] = [written.reduce((most, row) => Math.max(most, row.length), 1), written.length];
  if (Math.max(width, height) > limits().squares)
    return <p class="caution">A map is at most {limits().squares} squares each way. Trim it in the Text view.</p>;
  const squares = stroke.value ?? resized(written, width, height);
  const legend = tableAt([...field, "legend"]);
  const starts = camps.map((side, place): Brush => ({ label: `${spelt(side)} start`, symbol: String(place + 1) }));
  const brushes = [...PLAIN_BRUSHES, ...starts, ...legendBrushes(legend)];
  const brush = brushes.find((each) => each.symbol === chosen.value) ?? { label: "Wall", symbol: "#" };
  const spot = [...field, "legend", brush.symbol];
  const kinds = new Map(
    brushes.map((each) => [each.symbol, { label: each.label, look: lookOf(each.symbol, each.spot) }]),
  );

  function withBrush(edits: () => void) {
    together(() => {
      if (brush.spot && at(spot) === undefined) set(spot, brush.spot);
      edits();
    });
  }
  const write = (map: Squares) => set([...field, "map"], writeMap(map));
  const within = ([x, y]: Square): Square => [
    Math.max(0, Math.min(width - 1, x)),
    Math.max(0, Math.min(height - 1, y)),
  ];
  function drag(event: PointerEvent & { currentTarget: HTMLElement }) {
    const box = event.currentTarget.getBoundingClientRect();
    const here = within([
      Math.floor(((event.clientX - box.left) / box.width) * width),
      Math.floor(((event.clientY - box.top) / box.height) * height),
    ]);
    stroke.value = painted(stroke.value ?? squares, line(stroke.value ? cursor.value : here, here), brush.symbol);
    cursor.value = here;
  }
  function begin(event: PointerEvent & { currentTarget: HTMLElement }) {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    drag(event);
  }
  function lift() {
    const map = stroke.value;
    if (map) withBrush(() => write(map));
    stroke.value = undefined;
  }
  function press(event: KeyboardEvent) {
    const arrow = ARROWS[event.key];
    if (!arrow && event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    cursor.value = within([cursor.value[0] + (arrow?.[0] ?? 0), cursor.value[1] + (arrow?.[1] ?? 0)]);
    if (!arrow || event.shiftKey) withBrush(() => write(painted(squares, [cursor.value], brush.symbol)));
  }

  const [cursorX, cursorY] = within(cursor.value);
  const mark = (symbol: string) => (PLAIN_LOOKS.includes(kinds.get(symbol)?.look ?? "") ? "" : symbol);
  return (
    <>
      <div class="brushes" role="radiogroup" aria-label="Brush">
        {brushes.map(({ label, symbol }) => (
          <label key={symbol}>
            <input type="radio" name={id} checked={symbol === brush.symbol} onChange={() => (chosen.value = symbol)} />
            <span>
              <i class={`square ${kinds.get(symbol)?.look}`} aria-hidden="true">
                {mark(symbol)}
              </i>
              {capitalized(titled(label))}
            </span>
          </label>
        ))}
      </div>
      <div
        class="map"
        role="grid"
        aria-label="Map"
        tabIndex={0}
        aria-activedescendant={`${id}-here`}
        style={{ "--columns": width }}
        onPointerDown={begin}
        onPointerMove={(event) => stroke.value && drag(event)}
        onPointerUp={lift}
        onPointerCancel={lift}
        onKeyDown={press}
      >
        {squares.map((row, y) => (
          <div key={y} role="row">
            {row.map((symbol, x) => (
              <div
                key={x}
                role="gridcell"
                id={x === cursorX && y === cursorY ? `${id}-here` : undefined}
                aria-selected={x === cursorX && y === cursorY}
                class={`square ${kinds.get(symbol)?.look ?? "unknown"}`}
                aria-label={kinds.get(symbol)?.label ?? symbol}
              >
                {mark(symbol)}
              </div>
            ))}
          </div>
        ))}
      </div>
      <p class="muted">
        Drag to paint. By keyboard, the arrows move, and Space or Shift with an arrow paints. A square is 5 feet.
      </p>
      <div class="fields">
        <Amount
          label="Squares across"
          min={2}
          max={limits().squares}
          value={width}
          onChange={(to = width) => write(resized(squares, to, height))}
        />
        <Amount
          label="Squares down"
          min={1}
          max={limits().squares}
          value={height}
          onChange={(to = height) => write(resized(squares, width, to))}
        />
        {brush.spot?.hazard && (
          <Text
            label="The hazard's damage"
            value={String(at(["hazard", "damage"], brush.spot) ?? "")}
            onChange={(damage) => withBrush(() => set([...spot, "hazard", "damage"], damage))}
          />
        )}
        {brush.spot?.height !== undefined && (
          <Amount
            label="Its height, in feet"
            min={-1_000}
            max={1_000}
            step={5}
            value={numberAt([...spot, "height"]) ?? Number(brush.spot.height)}
            onChange={(feet) => feet && withBrush(() => set([...spot, "height"], feet))}
          />
        )}
      </div>
    </>
  );
}
