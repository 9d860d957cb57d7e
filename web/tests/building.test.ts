// Building an encounter with the forms.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { percent } from "../src/ui/words.ts";
import { command } from "./command.ts";
import { DUEL, linked, visit } from "./workbench.ts";

/** Its trials take far longer than a click. */
const SLOW = DUEL.replace("fighter-3 = 1", "fighter-9 = 4, wizard-9 = 4").replace("goblin-warrior = 2", "troll = 8");

visit(
  "it opens on an example, with a verdict and an XP rating",
  async (tab) => {
    await tab.page.locator(".verdict[data-danger]").waitFor();
    // A CR 2 chief and four CR 1/4 goblins, against four heroes whose Low budget is 600.
    await tab.sees("650 XP, Moderate");
  },
  "",
);

visit("the browser and the command give the same JSON", async (tab) => {
  await tab.button("Number of Goblin Warrior: one more").click();
  await tab.go("Report");
  await tab.frame().getByRole("heading", { name: "Duel" }).waitFor();
  const json = await tab.downloaded("Download JSON");
  await tab.go("Text");
  const scenario = await tab.downloaded("Download");
  assert.equal(scenario, DUEL.replace("= 2", "= 3"));
  assert.equal(json, command("run", scenario).json);
});

visit("the verdict has the command's range of play", async (tab) => {
  const { playing_loosely } = JSON.parse(command("run", DUEL, "--play-range").json).play_range;
  const row = tab.page.getByRole("row", { name: `Loose play: ${playing_loosely.danger}` });
  assert.equal(await row.getByRole("cell").first().textContent(), `${percent(playing_loosely.win.mean)}%`);
});

visit(
  "the report can be had early, and is then that of a shorter run",
  async (tab) => {
    await tab.go("Report");
    await tab.button("Show it from the trials so far").click();
    const json = await tab.downloaded("Download JSON");
    assert.equal(json, command("run", SLOW, "--trials", String(JSON.parse(json).trials)).json);
  },
  linked(SLOW),
);

visit("no figure outlives an edit", async (tab) => {
  await tab.reaches("done");
  const shown = await tab.button("Number of Goblin Warrior: one more").evaluate(async (button: HTMLElement) => {
    button.click();
    await new Promise((resolve) => setTimeout(resolve));
    return document.querySelector(".verdict")?.textContent;
  });
  assert.doesNotMatch(shown ?? "", /%|XP/);
  await tab.sees("150 XP");
});

visit("foes are found, read, added and adjusted", async (tab) => {
  await tab.field("Type").selectOption("undead");
  await tab.field("Lowest CR").selectOption("1");
  await tab.field("Search the bestiary").fill("Zombie");
  assert.deepEqual(await tab.field("Monsters").locator("b").allTextContents(), ["Ogre Zombie"]);
  await tab.button("Read Ogre Zombie").click();
  await tab.sees("Large undead, CR 2");
  await tab.button("Add Ogre Zombie").click();
  await tab.button("Remove Goblin Warrior").click();
  await tab.button("Open", tab.group("Ogre Zombie")).click();
  await tab.enter("Hit points", "30");
  await tab.enter("Slam: damage", "1d4 cold");
  await tab.group("Ogre Zombie").getByText("1d4 cold damage").waitFor();
  await tab.group("Ogre Zombie").getByText("· 30 HP").waitFor();
  await tab.reaches("done");
  await tab.button("Back to the book's figures").click();
  assert.equal(await tab.text(), DUEL.replace("goblin-warrior = 2", "ogre-zombie = 1"));
});

visit("a pasted stat block joins the foes, with what was not understood", async (tab) => {
  const block = readFileSync("../tests/import/fixtures/pdf-2024.txt", "utf8");
  await tab
    .field("Stat block")
    .fill(`${block.trimEnd()}\nMoon Song. The lurcher makes each foe dance the tarantella as the moon wills.`);
  await tab.button("Read it").click();
  await tab.page.locator(".notes").getByText("tarantella").waitFor();
  await tab.button("Add to foes").click();
  await tab.reaches("done");
  assert.match(await tab.text(), /members = \{ goblin-warrior = 2, bog-lurcher = 1 \}[^]*\[creature\.bog-lurcher\]/);
  await tab.field("Stat block").fill("a shopping list");
  await tab.button("Read it").click();
  await tab.page.getByRole("alert").waitFor();
});

visit("heroes are picked, levelled and made one's own", async (tab) => {
  await tab.go("Party");
  await tab.button("Add Wizard").click();
  await tab.field("Level of all").selectOption("2");
  assert.match(await tab.text(), /members = \{ fighter-2 = 1, wizard-2 = 1 \} # Tam/);
  await tab.button("Open", tab.group("Fighter 2")).click();
  await tab.enter("Name", "Tam");
  await tab.button("Choose species, feats, gear and spells").click();
  await tab.field("Species").selectOption("dwarf");
  // 10 + 6 from the class, 2 a level from Constitution and 1 a level as a dwarf; chain mail, Defense and the cloak.
  await tab.enter("Gear", "Cloak of Protection");
  await tab.group("Tam").getByText("AC 18 · 22 HP").waitFor();
  await tab.button("Remove Defense").click();
  await tab.enter("CON", "10");
  await tab.group("Tam").getByText("AC 17 · 18 HP").waitFor();
  await tab.reaches("done");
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

visit("a map is painted by mouse and keyboard, and given an objective", async (tab) => {
  await tab.go("Field");
  await tab.pick("A map");
  const square = (x: number, y: number) =>
    tab.page.getByRole("grid").getByRole("row").nth(y).getByRole("gridcell").nth(x);
  await square(5, 0).hover();
  await tab.page.mouse.down();
  await square(5, 2).hover();
  await tab.page.mouse.up();
  await tab.pick("Goal");
  await tab.page.getByRole("grid").press("ArrowRight");
  await tab.page.getByRole("grid").press("Space");
  await tab.field("Reach", tab.group("Objective of party")).selectOption("X");
  await tab.field("Light").selectOption("dim");
  const scenario = await tab.text();
  assert.match(scenario, /map = """\n(\.{5}#\.{8}\n){2}\.{5}#X\.{7}\n/);
  assert.match(scenario, /objective = \{ reach = "X" \}/);
  await tab.reaches("done");
});

visit("every brush paints a square that the library accepts", async (tab) => {
  await tab.go("Field");
  await tab.pick("A map");
  const brushes = await tab.field("Brush").locator("label").all();
  assert.ok(brushes.length >= 14);
  for (const [place, brush] of brushes.entries()) {
    await brush.click();
    await tab.page.getByRole("gridcell").nth(place).click();
  }
  assert.match(await tab.text(), /\.#~12oOHPLwftX\n/);
  await tab.page.locator(".verdict[data-danger]").waitFor();
});

visit("fights and rests are chained", async (tab) => {
  await tab.go("Day");
  await tab.button("Add a fight").click();
  await tab.button("Add a short rest").click();
  await tab.button("Earlier", tab.group("Stage 3")).click();
  assert.match(
    await tab.text(),
    /fight = \["party", "foes"\]\s+\[\[stage\]\]\nrest = "short"\s+\[\[stage\]\]\nfight = \["party", "foes-2"\]/,
  );
  await tab.group("Stage 1").getByText("Reached on 100% of days").waitFor();
  await tab.button("Remove Fight 2").click();
  assert.doesNotMatch(await tab.text(), /foes-2/);
  await tab.reaches("done");
});

visit("the text shows an error in place, and the forms follow it", async (tab) => {
  await tab.go("Text");
  await tab.field("Scenario file").fill(DUEL.replace("= 2", '= "lots"'));
  await tab.reaches("refused");
  assert.equal(await tab.page.locator(".cm-lintRange-error").first().textContent(), '"lots"');
  await tab.field("Scenario file").fill("[side");
  await tab.go("Foes");
  await tab.button("Go to the text").click();
  await tab
    .field("Scenario file")
    .fill(DUEL.replace("goblin-warrior = 2", '"Dire Wolf" = "3"').replace("side.foes", "side.Foes"));
  await tab.go("Foes");
  await tab.button("Number of Dire Wolf: one more").click();
  assert.match(await tab.text(), /# They guard the bridge\n\[side\.Foes\]\nmembers = \{ "Dire Wolf" = 4 \}/);
});

visit(
  "no screen is wider than a phone",
  async (tab) => {
    for (const screen of ["Party", "Foes", "Field", "Day", "Rules", "Tools", "Report", "Text"]) {
      await tab.go(screen);
      await tab.page.locator(".verdict[data-danger]").waitFor();
      assert.ok(await tab.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), screen);
    }
  },
  linked(`${DUEL}[field]\nmap = "1${".".repeat(40)}22"\n[[stage]]\nfight = ["party", "foes"]\n`),
  { viewport: { width: 360, height: 700 }, colorScheme: "dark" },
);
