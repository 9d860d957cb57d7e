// Ids and facts as people read them. The library writes the figures.

import type { Assessment } from "../engine/answers.ts";
import { grouped } from "../engine/library.ts";

export const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** `dire-wolf` and `finish_downed` as words. */
export const spelt = (id: string) =>
  capitalized(id.replaceAll(/[-_]/g, " ")).replaceAll(/\b(npc|dc|srd)\b/gi, (word) => word.toUpperCase());

/** An id such as `swarm-of-rats` as a name. Anything else is a name already. */
export const titled = (id: string) =>
  /^[a-z\d-]+$/.test(id) ? spelt(id).replaceAll(/ (?!(?:of|the|and|to) )[a-z]/g, (start) => start.toUpperCase()) : id;

export const lineup = (members: [id: string, count: number][]) =>
  members.map(([id, count]) => (count === 1 ? titled(id) : `${count} × ${titled(id)}`)).join(", ");

/** Short facts in a row. A line breaks only between them. */
export const facts = (...each: (string | number | false | undefined)[]) =>
  each.flatMap((fact) => (fact ? String(fact).replaceAll(" ", "\u00A0") : [])).join(" · ");

export const xpRating = ({ xp, difficulty }: Assessment["xp_budget"][number]) =>
  `${grouped(xp)} XP, ${difficulty === "above-high" ? "above High" : capitalized(difficulty)}`;
