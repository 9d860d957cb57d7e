// What is open when the page loads, and the examples to start from.

import day from "../../../scenarios/day.toml?raw";
import starter from "../../../scenarios/starter.toml?raw";
import { openNew, openSaved, openText } from "./file.ts";
import { scenarioIn } from "./link.ts";
import { fail } from "./notice.ts";
import { files, lastOpen, rememberTab } from "./storage.ts";

const PLAIN = `name = "New encounter"

[side.party]
members = { fighter-3 = 1, cleric-3 = 1, rogue-3 = 1, wizard-3 = 1 }

[side.foes]
members = { ogre = 1 }
`;

export const TEMPLATES = { "A plain fight": PLAIN, "A homebrew chief": starter, "A whole day": day };

async function followLink(hash: string): Promise<boolean> {
  try {
    const scenario = await scenarioIn(hash);
    if (scenario !== undefined) openText(scenario);
    return scenario !== undefined;
  } catch (error) {
    fail(error);
    return false;
  }
}

export function openAnything(): void {
  const ids = [lastOpen(), ...files().map((file) => file.id)];
  if (!ids.some((id) => id !== undefined && openSaved(id))) openNew(starter);
}

export async function openAtStart(): Promise<void> {
  if (!(await followLink(location.hash))) openAnything();
  addEventListener("hashchange", () => void followLink(location.hash).then(rememberTab));
}
