// A text map as squares, and the brushes that paint it.

import { isTable, type Table, type Value } from "./outline.ts";

export type Squares = string[][];

export const readMap = (map: string): Squares =>
  map
    .trim()
    .split("\n")
    .map((row) => Array.from(row.normalize().replaceAll(/\s/g, "")));

export const writeMap = (squares: Squares) => squares.map((row) => `${row.join("")}\n`).join("");

export const resized = (squares: Squares, width: number, height: number): Squares =>
  Array.from({ length: height }, (_row, y) => Array.from({ length: width }, (_square, x) => squares[y]?.[x] ?? "."));

/** An empty room with start squares for each side: the first on the left, and the rest on the right. */
export function blankMap(sides: number): Squares {
  const squares = resized([], 14, Math.max(9, 3 * sides));
  for (let side = 0; side < sides; side++) {
    const [x, top] = side === 0 ? [2, 3] : [11, sides === 2 ? 3 : 3 * side - 2];
    squares.slice(top, top + 3).forEach((row) => (row[x] = String(side + 1)));
  }
  return squares;
}

export interface Brush {
  label: string;
  symbol: string;
  /** Its entry in the legend, if it needs one. */
  spot?: Table;
}

export const PLAIN_BRUSHES: Brush[] = [
  { label: "Open", symbol: "." },
  { label: "Wall", symbol: "#" },
  { label: "Difficult", symbol: "~" },
];

const LEGEND_BRUSHES: (Brush & { spot: Table })[] = [
  { label: "Half cover", symbol: "o", spot: { cover: "half" } },
  { label: "¾ cover", symbol: "O", spot: { cover: "three-quarters" } },
  { label: "Hazard", symbol: "H", spot: { hazard: { damage: "2d6 fire" } } },
  { label: "Pit", symbol: "P", spot: { height: -10 } },
  { label: "Ledge", symbol: "L", spot: { height: 10 } },
  { label: "Deep water", symbol: "w", spot: { water: true } },
  { label: "Fog", symbol: "f", spot: { obscured: "heavily" } },
  { label: "Lit", symbol: "t", spot: { light: "bright" } },
  { label: "Goal", symbol: "X", spot: { name: "goal" } },
];

/** What a kind of square mostly is, which gives its look. */
export function lookOf(symbol: string, spot: Value | undefined): string {
  if (/^[1-9]$/.test(symbol)) return symbol === "1" ? "party" : "foes";
  if (!isTable(spot)) return { ".": "open", "#": "wall", "~": "difficult" }[symbol] ?? "unknown";
  if (spot.height && !spot.hazard && !spot.water) return parseFloat(String(spot.height)) < 0 ? "pit" : "ledge";
  if (spot.cover && !spot.hazard) return spot.cover === "half" ? "cover" : "strong-cover";
  return ["hazard", "water", "obscured", "light", "start"].find((key) => spot[key]) ?? "goal";
}

/** A brush for each entry of the legend, and for each usual kind of square that it lacks. */
export function legendBrushes(legend: Table): Brush[] {
  const entries = Object.entries(legend).slice(0, 60);
  const usual = (look: string) => LEGEND_BRUSHES.find((brush) => lookOf(brush.symbol, brush.spot) === look);
  const own = entries.map(([symbol, spot]): Brush => {
    const name = isTable(spot) ? (spot.name ?? spot.start) : undefined;
    const label = typeof name === "string" && name !== "goal" ? name : usual(lookOf(symbol, spot))?.label;
    return { symbol, label: label ?? symbol, spot: isTable(spot) ? spot : {} };
  });
  const taken = [...Object.keys(legend), ...LEGEND_BRUSHES.map((brush) => brush.symbol)];
  const spare = [..."abcdeghijkmnpqrsuvxyzABCDEFGIJKMNQRSTUVWYZ"].filter((symbol) => !taken.includes(symbol));
  const all = LEGEND_BRUSHES.flatMap((brush) => {
    const alike = own.filter((each) => usual(lookOf(each.symbol, each.spot)) === brush);
    if (alike.length > 0) return alike;
    const symbol = brush.symbol in legend ? spare.shift() : brush.symbol;
    return symbol ? [{ ...brush, symbol }] : [];
  });
  return [...new Set([...all, ...own])];
}
