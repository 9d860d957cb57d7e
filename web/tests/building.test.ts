// Building an encounter with the forms.

import assert from "node:assert/strict";

import { command, printed } from "./command.ts";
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
  const shown = parseFloat((await row.getByRole("cell").first().textContent()) ?? "");
  assert.ok(Math.abs(shown - 100 * playing_loosely.win.mean) < 0.051);
});

visit("the verdict's figures are rounded as the command's are", async (tab) => {
  await tab.reaches("done");
  const summary = printed("run", "--party", "fighter-3", "--foes", "2 goblin-warrior");
  const [chance, ends] = await tab.page.locator(".chances dd").first().locator("*").allTextContents();
  assert.ok(summary.includes(`${chance} (${ends?.replace("–", "-").replace("%", "")})`), `${chance} ${ends}`);
});

visit(
  "the bestiary takes the words of `list`, for the file's own monsters too",
  async (tab) => {
    const names = () => tab.field("Monsters").locator("b").allTextContents();
    await tab.field("Search the bestiary").fill("undead cr 1..5");
    await tab.button("Add Barrow King").waitFor();
    await tab.page.getByRole("button", { name: "Show more" }).click();
    const listed = ["", "house"].flatMap((book) => JSON.parse(printed("list", `${book} undead cr 1..5`, "--json")));
    assert.deepEqual((await names()).toSorted(), ["Barrow King", ...listed.map(({ name }) => name)].toSorted());
    await tab.field("Search the bestiary").fill("cr 5..1");
    await tab.sees("runs backwards");
  },
  linked(`${DUEL}[creature.barrow-king]\nextends = "wight"\ncr = 4\n`),
);

const OUR_GOBLIN = `${DUEL}
[creature.goblin-warrior]
extends = "goblin-warrior"
speed = 40

[[creature.goblin-warrior.action]]
name = "Scimitar"
times = 2

[[creature.goblin-warrior.action]]
name = "Spit"
attack = 1
damage = "1d4 acid"
`;

visit(
  "going back to the book's figures keeps what the form does not show",
  async (tab) => {
    await tab.button("Open", tab.group("Goblin Warrior")).click();
    await tab.enter("Armor Class", "19");
    await tab.enter("Scimitar: to hit", "9");
    await tab.enter("Shortbow: damage", "1d4 cold");
    await tab.button("Back to the book's figures").click();
    assert.equal(await tab.text(), OUR_GOBLIN);
    assert.equal(await tab.button("Back to the book's figures").count(), 0);
  },
  linked(OUR_GOBLIN),
);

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

const NAMED = `${DUEL.replace("fighter-3 = 1", "tam = 1, ila = 1, bo = 1")}
[creature.tam]
classes = { fighter = 9 }

[creature.ila]
classes = { cleric = 7, wizard = 2 }

[creature.bo]
extends = "rogue-9"
`;

visit(
  "named heroes are levelled with the rest, and a new hero joins at their level",
  async (tab) => {
    await tab.go("Party");
    await tab.button("Add Wizard").click();
    await tab.group("Wizard 9").waitFor();
    await tab.field("Level of all").selectOption("5");
    const levelled = NAMED.replace("bo = 1", "bo = 1, wizard-5 = 1").replaceAll("9", "5").replace("7", "3");
    assert.equal(await tab.text(), levelled);
    await tab.field("Level of all").selectOption("2");
    await tab.sees("Left as they were: Ila.");
  },
  linked(NAMED),
);

visit("a hero's spells are added and taken away", async (tab) => {
  await tab.go("Party");
  await tab.button("Add Wizard").click();
  await tab.button("Open", tab.group("Wizard 3")).click();
  await tab.button("Choose species, feats, gear and spells").click();
  const sheet = tab.page.locator(".stat-block");
  await sheet.getByText("Magic Missile").first().waitFor();
  await tab.button("Remove Magic Missile").click();
  await tab.enter("Spells", "Acid Splash");
  await sheet.getByText("Acid Splash").first().waitFor();
  assert.doesNotMatch((await sheet.textContent()) ?? "", /Magic.Missile/i);
  await tab.page.locator(".verdict[data-danger]").waitFor();
});

visit(
  "a side can survive, protect or destroy, by a round",
  async (tab) => {
    await tab.go("Field");
    const [ours, theirs] = [tab.group("Objective of party"), tab.group("Objective of foes")];
    const fought = async (objective: RegExp) => {
      assert.match(await tab.text(), objective);
      await tab.reaches("done");
    };
    await tab.enter("Survive rounds", "1", ours);
    await fought(/objective = \{ survive = 1 \}/);
    assert.equal(await tab.page.locator(".chances strong").last().textContent(), "1.0");
    await tab.enter("Survive rounds", "", ours);
    assert.doesNotMatch(await tab.text(), /objective/);
    await tab.field("Protect", ours).selectOption("commoner");
    await fought(/objective = \{ protect = "commoner" \}/);
    await tab.field("Destroy", theirs).selectOption("fighter-3");
    await tab.enter("By round", "2", theirs);
    await fought(/objective = \{ destroy = "fighter-3", by_round = 2 \}/);
  },
  linked(DUEL.replace("fighter-3 = 1", "fighter-3 = 1, commoner = 1")),
);

const MAPPED = `${DUEL}
[field]
map = """
1.L.22
"""

[field.legend]
L = { hazard = { damage = "1d6 fire" } }
`;

visit(
  "a map, a distance and a fight's own field come back after being switched away",
  async (tab) => {
    await tab.go("Field");
    await tab.page.getByRole("radio", { name: "A map" }).press("ArrowLeft");
    await tab.enter("Feet between the sides", "60");
    await tab.pick("No grid");
    await tab.go("Day");
    await tab.go("Field");
    await tab.pick("A map");
    assert.equal(await tab.text(), MAPPED);
    await tab.pick("Open ground");
    assert.equal(await tab.field("Feet between the sides").inputValue(), "60");

    await tab.go("Day");
    await tab.button("Add a short rest").click();
    await tab.go("Field");
    await tab.field("Which fight").selectOption("0");
    await tab.field("This fight has a field of its own").check();
    await tab.pick("A map");
    const own = await tab.text();
    await tab.field("This fight has a field of its own").uncheck();
    await tab.field("This fight has a field of its own").check();
    assert.equal(await tab.text(), own);
  },
  linked(MAPPED),
);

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
