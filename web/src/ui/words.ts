// Figures and ids as people read them.

import type { Assessment, Estimate } from "../engine/answers.ts";

export const grouped = (number: number) => number.toLocaleString("en");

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

/** Only certainty shows as 0 or 100. */
export function percent(chance: number): string {
  if (chance === 0 || chance === 1) return String(100 * chance);
  if (chance < 0.001) return "<0.1";
  if (chance > 0.999) return ">99.9";
  return (100 * chance).toFixed(chance < 0.0995 || chance > 0.99 ? 1 : 0);
}

export const interval = ({ low, high }: Estimate) =>
  `${Math.round(1_000 * low) / 10} to ${Math.round(1_000 * high) / 10}%`;

export const challenge = (cr: number) => (cr > 0 && cr < 1 ? `1/${1 / cr}` : String(cr));

export const xpRating = ({ xp, difficulty }: Assessment["xp_budget"][number]) =>
  `${grouped(xp)} XP, ${difficulty === "above-high" ? "above High" : capitalized(difficulty)}`;
