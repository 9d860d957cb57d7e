// The level of a hero, whether it is ready-made, built from classes, or extends a ready-made one.

import { set } from "./edit.ts";
import { numberAt, tableAt, wordAt } from "./outline.ts";
import { classAndLevel, readyMade, replaceMember } from "./sides.ts";

const classesOf = (id: string) =>
  Object.keys(tableAt(["creature", id, "classes"])).map((name) => {
    const path = ["creature", id, "classes", name];
    return { path, level: numberAt(path) ?? 0 };
  });

const total = (classes: { level: number }[]) => classes.reduce((sum, { level }) => sum + level, 0);

const baseOf = (id: string) => wordAt(["creature", id, "extends"]);

export const levelOf = (id: string) =>
  total(classesOf(id)) || (numberAt(["creature", id, "level"]) ?? classAndLevel(baseOf(id) ?? id)?.level);

/** With several classes, the first makes up the difference. Gives `false` if there is no way to. */
export function setLevel(side: string, id: string, level: number): boolean {
  const [hero, base, [first, ...others]] = [readyMade(id), readyMade(baseOf(id) ?? ""), classesOf(id)];
  if (hero) replaceMember(side, id, `${hero.heroClass}-${level}`);
  else if (first && level > total(others)) set(first.path, level - total(others));
  else if (base && !first) set(["creature", id, "extends"], `${base.heroClass}-${level}`);
  else return false;
  return true;
}
