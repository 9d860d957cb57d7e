// Who is in the open file.

import { slug, wordsFor } from "../engine/library.ts";
import { remove, rename, set, together } from "./edit.ts";
import { at, listAt, numberAt, type Path, tableAt, textsAt } from "./outline.ts";

export const sideNames = () => Object.keys(tableAt(["side"]));

export const stageCount = () => listAt(["stage"]).length;

/** The sides that a stage names, if it is a fight. */
export const fightersIn = (stage: number) => textsAt(["stage", stage, "fight"]).map((name) => slug(name));

/** The places of the stages that are fights. */
export const fights = () => listAt(["stage"]).flatMap((_, stage) => (fightersIn(stage).length > 0 ? [stage] : []));

/** The side that the verdict is for. */
export const party = () => fightersIn(fights()[0] ?? 0)[0] ?? sideNames()[0] ?? "party";

/** The other sides. With none yet, the one that adding a foe will make. */
export function enemies(): string[] {
  const lead = party();
  const others = sideNames().filter((name) => name !== lead);
  return others.length > 0 ? others : [lead === "foes" ? "rivals" : "foes"];
}

const membersPath = (side: string): Path => ["side", side, "members"];

export const memberIds = (side: string) => Object.keys(tableAt(membersPath(side)));

export const countOf = (side: string, id: string) => numberAt([...membersPath(side), id]) ?? 0;

export const setCount = (side: string, id: string, count: number | undefined) => set([...membersPath(side), id], count);

export function enlist(side: string, id: string, count = 1): void {
  together(() => {
    // The party must be written first.
    if (sideNames().length === 0 && side !== party()) set(membersPath(party()), {});
    setCount(side, id, countOf(side, id) + count);
  });
}

export function replaceMember(side: string, id: string, by: string): void {
  if (id === by) return;
  if (!memberIds(side).includes(by)) return rename([...membersPath(side), id], by);
  together(() => {
    enlist(side, by, countOf(side, id));
    remove([...membersPath(side), id]);
  });
}

export const setMembers = (side: string, members: Record<string, number>) => set(membersPath(side), members);

/** The file's own ids of a kind, and then those that are built in. */
export const idsOf = (kind: string) => [...new Set([...Object.keys(tableAt([kind])), ...wordsFor(kind)])];

export const isDefinedHere = (id: string) => at(["creature", id]) !== undefined;

/** The class and level in an id such as `wizard-5`. */
export function classAndLevel(id: string): { heroClass: string; level: number } | undefined {
  const [, heroClass = "", level] = /^(.+)-(\d+)$/.exec(id) ?? [];
  return idsOf("class").includes(heroClass) ? { heroClass, level: Number(level) } : undefined;
}

/** The same, for a hero that the file does not change. */
export const readyMade = (id: string) => (isDefinedHere(id) ? undefined : classAndLevel(id));

/** `wanted`, or else it with the first number that makes it new. */
export function unused(wanted: string, taken: string[]): string {
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${wanted}-${number}`;
  return name;
}

/** Makes a table for a built-in creature's changes, if the file has none. */
export function adjust(id: string, edits: (creature: Path) => void): void {
  together(() => {
    if (!isDefinedHere(id)) set(["creature", id, "extends"], id);
    edits(["creature", id]);
  });
}
