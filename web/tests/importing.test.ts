// Stat blocks, sheets and files of definitions.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { DUEL, linked, type Tab, visit } from "./workbench.ts";

const BLOCK = readFileSync("../tests/import/fixtures/pdf-2024.txt", "utf8");

async function read(tab: Tab, text: string): Promise<void> {
  await tab.field("Stat block").fill(text);
  await tab.button("Read it").click();
}

visit("a pasted stat block joins the foes, with what was not understood", async (tab) => {
  await read(tab, `${BLOCK.trimEnd()}\nMoon Song. The lurcher makes each foe dance the tarantella as the moon wills.`);
  await tab.page.locator(".notes").getByText("tarantella").waitFor();
  await tab.button("Add to foes").click();
  await tab.reaches("done");
  assert.match(await tab.text(), /members = \{ goblin-warrior = 2, bog-lurcher = 1 \}[^]*\[creature\.bog-lurcher\]/);
  await read(tab, "a shopping list");
  await tab.page.getByRole("alert").waitFor();
});

visit("a character sheet joins the party", async (tab) => {
  await tab.go("Party");
  await tab.field("Choose a file…").setInputFiles("../tests/import/fixtures/foundry-character-2024.json");
  await tab.button("Add to party").click();
  await tab
    .group("Gate Warden")
    .getByText(/^Level\s\d+ · AC/)
    .waitFor();
  await tab.reaches("done");
});

visit("a paste and its reading wait while another screen is looked at", async (tab) => {
  await read(tab, BLOCK);
  await tab.go("Party");
  assert.equal(await tab.field("Character sheet").inputValue(), "");
  await tab.go("Foes");
  assert.equal(await tab.field("Stat block").inputValue(), BLOCK);
  await tab.button("Add to foes").click();
  await tab.group("Bog Lurcher").waitFor();
});

visit("a file dropped on the box is brought in, and one dropped elsewhere is opened", async (tab) => {
  await tab.drop(tab.field("Stat block"), "lurcher.txt", BLOCK);
  await tab.button("Add to foes").click();
  assert.match(await tab.text(), /"Duel"[^]*bog-lurcher = 1/);
  const other = DUEL.replace("Duel", "Dropped").replace("goblin-warrior", "wolf");
  await tab.drop(tab.page.getByRole("banner"), "dropped.toml", other);
  await tab.group("Wolf").waitFor();
  assert.equal(await tab.text(), other);
});

visit("only the definitions of a file are copied, each under its own header", async (tab) => {
  await read(
    tab,
    `name = "My book"
include = ["more.toml"]
creature.brute = { extends = "ogre", hp = 9 }
creature.runt.extends = "kobold-warrior"
[rules]
massive_damage = true
# Ours
[item.zap]
extends = "dagger"
`,
  );
  for (const key of ["name", "include", "rules"]) await tab.sees(`${key} is left out`);
  await tab.button("Add to foes").click();
  assert.equal(
    await tab.text(),
    `${DUEL.replace("= 2", "= 2, brute = 1, runt = 1")}
[creature.brute]
extends = "ogre"
hp = 9

[creature.runt]
extends = "kobold-warrior"
# Ours
[item.zap]
extends = "dagger"
`,
  );
  await tab.page.locator(".verdict[data-danger]").waitFor();
});

visit(
  "definitions are checked, may build on the file's own, and say what they replace",
  async (tab) => {
    await read(tab, '[creature.brute]\nextends = "ogre"\nhp = "lots"');
    await tab.page.getByRole("alert").getByText("lots").waitFor();
    await read(tab, "[rules]\nmassive_damage = true");
    await tab.sees("defines no creature");
    await read(tab, '[creature.heir]\nextends = "chief"\n[item.zap]\nextends = "club"');
    await tab.sees("replaces the file's own Zap");
    await tab.sees("All of it was understood");
    await tab.button("Add to foes").click();
    await tab.group("Heir").getByText("77 HP").waitFor();
    assert.doesNotMatch(await tab.text(), /dagger/);
  },
  linked(`${DUEL}[creature.chief]\nhp = 77\n[item.zap]\nextends = "dagger"\n`),
);

visit("a vast paste is refused, and the page goes on", async (tab) => {
  const vast = "All work and no play.\n".repeat(400_000);
  await tab.paste("Stat block", vast);
  await tab.page.getByRole("alert").getByText("8 MiB").waitFor();
  assert.equal(await tab.field("Stat block").inputValue(), "");
  await tab.go("Text");
  await tab.paste("Scenario file", vast);
  await tab.sees("limit of 500,000 characters");
  assert.equal(await tab.text(), DUEL);
  await tab.sees("100 XP");
});
