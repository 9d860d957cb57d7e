// The long jobs.

import assert from "node:assert/strict";

import { command } from "./command.ts";
import { DUEL, linked, type Tab, visit } from "./workbench.ts";

async function choose(tab: Tab, tool: string): Promise<void> {
  await tab.go("Tools");
  await tab.pick(tool);
}

async function finalVerdict(tab: Tab): Promise<string | null> {
  await tab.reaches("done");
  return tab.page.locator(".verdict").getAttribute("data-danger");
}

visit("a suggestion has the danger once it is used", async (tab) => {
  await tab.button("Suggest foes").click();
  await tab.field("Danger").selectOption("deadly");
  await tab.enter("Only", "undead");
  await tab.button("Suggest").click();
  await tab.sees("Suggest again for others");
  await tab.field("Suggestions").getByRole("button").first().click();
  assert.equal(await finalVerdict(tab), "deadly");
  assert.doesNotMatch(await tab.text(), /goblin/);
});

visit(
  "each shape is suggested with other monsters, though all favour the file's own",
  async (tab) => {
    await tab.button("Suggest foes").click();
    await tab.button("Suggest").click();
    await tab.sees("Suggest again for others");
    const lineups = await tab.field("Suggestions").locator("b").allTextContents();
    const monsters = lineups.flatMap((lineup) => lineup.replaceAll(/\d+ × /g, "").split(", "));
    assert.equal(lineups.length, 4);
    assert.deepEqual(monsters, [...new Set(monsters)]);
  },
  "",
);

visit("one monster is not suggested twice in different numbers", async (tab) => {
  await tab.button("Suggest foes").click();
  await tab.field("Danger").selectOption("overwhelming");
  // One, a pack and a horde of them are all overwhelming.
  await tab.enter("Only", "fire giant");
  await tab.button("Suggest").click();
  await tab.sees("Suggest again for others");
  assert.equal(await tab.field("Suggestions").getByRole("listitem").count(), 1);
  await tab.sees("Only monsters that are suggested already");
});

visit(
  "when nothing fits it says why, and leaves the file's warnings to the verdict",
  async (tab) => {
    await tab.page.locator(".verdict .caution").first().waitFor();
    await tab.button("Suggest foes").click();
    await tab.field("Danger").selectOption("easy");
    await tab.field("Shape").selectOption("solo");
    await tab.enter("Only", "tarrasque");
    await tab.button("Suggest").click();
    await tab.sees("Nothing fits");
    assert.match((await tab.page.locator(".job .notes").allTextContents()).join(), /^One monster: No lineup was easy/);
    assert.equal(await tab.page.locator(".job .notes li").count(), 1);
  },
  linked(`${DUEL}[creature.fighter-3]\nextends = "fighter-3"\nfeats = ["boon-of-fate"]\n`),
);

visit("an answer cannot be used once its encounter has changed, and goes when another is opened", async (tab) => {
  await choose(tab, "Tune");
  await tab.button("Tune").click();
  await tab.button("Use this value").waitFor();
  await tab.pick("Suggest");
  await tab.field("Shape").selectOption("solo");
  await tab.button("Suggest").click();
  await tab.sees("Suggest again for others");
  await tab.enter("Encounter name", "Changed");
  await tab.field("Suggestions").getByRole("button").first().dispatchEvent("click");
  assert.equal(await tab.text(), DUEL.replace("Duel", "Changed"));
  await tab.pick("Tune");
  assert.ok(await tab.button("Use this value").isDisabled());

  await tab.pick("Sweep");
  await tab.field("What to change").selectOption("creature.goblin-warrior.hp");
  await tab.enter("Values, as 1..9 or 2,4,8", "1..500");
  await tab.button("Sweep").click();
  await tab.button("Stop").waitFor();
  await tab.openAnother("A plain fight");
  for (const tool of ["Sweep", "Tune", "Suggest"]) {
    await tab.pick(tool);
    assert.equal(await tab.page.locator(".job").textContent(), "");
  }
});

const FULL = `${DUEL}# `.padEnd(499_999, "x ") + "\n";

visit(
  "tuning says so when its value cannot go into the file",
  async (tab) => {
    await choose(tab, "Tune");
    await tab.field("What to change").selectOption("creature.goblin-warrior.hp");
    await tab.button("Tune").click();
    await tab.button("Use this value").click();
    await tab.sees("limit of 500,000 characters");
    assert.ok((await tab.text()) === FULL);
  },
  linked(FULL),
);

visit("an encounter is compared with another", async (tab) => {
  await tab.openAnother("A copy of this one");
  await tab.button("Number of Goblin Warrior: one more").click();
  await tab.openAnother("Duel");
  await choose(tab, "Compare");
  await tab.field("With").selectOption({ label: "Duel (copy)" });
  await tab.button("Compare").click();
  const flags = ["--set", "side.foes.members.goblin-warrior=3", "--trials", "1000"];
  assert.equal(await tab.downloaded("Download CSV"), command("compare", DUEL, ...flags).csv);
});

visit("tuning reaches a verdict, and its answer goes into the file", async (tab) => {
  await choose(tab, "Tune");
  await tab.field("What to change").selectOption("creature.goblin-warrior.hp");
  await tab.field("Goal").selectOption("deadly");
  await tab.button("Tune").click();
  await tab.button("Use this value").click();
  assert.match(await tab.text(), /\[creature\.goblin-warrior\]\nextends = "goblin-warrior"\nhp = \d+/);
  assert.equal(await finalVerdict(tab), "deadly");
});

visit("compare, sweep and price show their pages, and say when they are out of date", async (tab) => {
  for (const [tool, words] of [
    ["Compare", "goblin-warrior=3"],
    ["Sweep", "goblin-warrior=1..6"],
    ["Price", "flat damage"],
  ] as const) {
    await choose(tab, tool);
    await tab.button(tool).click();
    await tab.frame().getByText(words).first().waitFor();
  }
  await tab.enter("Encounter name", "Changed");
  await tab.sees("The encounter has changed since");
});

visit("a comparison that five cores share has the command's figures", async (tab) => {
  await tab.page.addInitScript(`Object.defineProperty(navigator, "hardwareConcurrency", { value: 5 })`);
  await tab.page.reload();
  await choose(tab, "Compare");
  await tab.button("Compare").click();
  const flags = ["--set", "side.foes.members.goblin-warrior=3", "--trials", "1000"];
  assert.equal(await tab.downloaded("Download CSV"), command("compare", DUEL, ...flags).csv);
});

visit("a job shows its progress, stops, and explains a bad request", async (tab) => {
  await choose(tab, "Sweep");
  await tab.field("What to change").selectOption("creature.goblin-warrior.hp");
  await tab.field("Effort").selectOption("thorough");
  await tab.enter("Values, as 1..9 or 2,4,8", "1..500");
  await tab.button("Sweep").click();
  await tab.page
    .locator(".working")
    .getByText(/^[1-9][\d,]* trials/)
    .waitFor();
  await tab.button("Stop").click();
  await tab.sees("Stopped.");
  await tab.enter("Values, as 1..9 or 2,4,8", "9..1");
  await tab.button("Sweep").click();
  await tab.sees("put the lower end first");
});

visit("a rule is changed, and what it did is measured", async (tab) => {
  await tab.go("Rules");
  await tab.field("Massive damage").check();
  await tab.field("NPC death").selectOption("instant");
  assert.match(await tab.text(), /\[rules\]\nmassive_damage = true\nnpc_death = "instant"/);
  await tab.button("What did my changes do?").click();
  await tab
    .frame()
    .getByText(/massive.damage/i)
    .first()
    .waitFor();
  await tab.button("Reset all").click();
  assert.doesNotMatch(await tab.text(), /massive|npc/);
});
