// What one side fights for.

import { remove, set, together } from "../scenario/edit.ts";
import { lookOf, readMap } from "../scenario/map.ts";
import { numberAt, type Path, tableAt, textAt, type Value, wordAt } from "../scenario/outline.ts";
import { memberIds } from "../scenario/sides.ts";
import { Amount, Choice, type Option } from "../ui/controls.tsx";
import { spelt, titled } from "../ui/words.ts";

const creature = (id: string): Option => [id, titled(id)];

export function Objective({ side, sides, path, field }: { side: string; sides: string[]; path: Path; field: Path }) {
  function setPart(key: string, value: Value | undefined) {
    together(() => {
      set([...path, key], value === "" ? undefined : value);
      if (Object.keys(tableAt(path)).length === 0) remove(path);
    });
  }
  const legend = tableAt([...field, "legend"]);
  const onTheMap = new Set(readMap(textAt([...field, "map"]) ?? "").flat());
  const places = Object.keys(legend)
    .filter((symbol) => onTheMap.has(symbol))
    .map((symbol): Option => [symbol, `${symbol}: ${lookOf(symbol, legend[symbol])}`]);
  const foes = [
    ...new Set(
      sides
        .slice(0, 40)
        .filter((other) => other !== side)
        .flatMap(memberIds),
    ),
  ];
  const rounds = (label: string, key: string) => (
    <Amount
      label={label}
      min={1}
      max={10_000}
      placeholder="–"
      value={numberAt([...path, key])}
      onChange={(round) => setPart(key, round)}
    />
  );
  const choice = (label: string, key: string, value: string | undefined, options: Option[], none = "Nobody") => (
    <Choice label={label} value={value ?? ""} options={[["", none], ...options]} onChange={(to) => setPart(key, to)} />
  );
  return (
    <div role="group" aria-label={`Objective of ${side}`}>
      <h3>{spelt(side)}</h3>
      <div class="fields narrow">
        {rounds("Survive rounds", "survive")}
        {choice("Protect", "protect", wordAt([...path, "protect"]), memberIds(side).map(creature))}
        {choice("Destroy", "destroy", wordAt([...path, "destroy"]), foes.map(creature))}
        {choice("Reach", "reach", textAt([...path, "reach"]), places, places.length > 0 ? "Nowhere" : "Paint a goal")}
        {rounds("By round", "by_round")}
      </div>
    </div>
  );
}
