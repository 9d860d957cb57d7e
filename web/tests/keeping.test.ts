// Saving, undoing, sharing, and what arrives from outside.

import assert from "node:assert/strict";

import { DUEL, linked, type Tab, visit } from "./workbench.ts";

const addAGoblin = (tab: Tab) => tab.button("Number of Goblin Warrior: one more").click();
const withGoblins = (count: number) => DUEL.replace("= 2", `= ${count}`);
const goblins = (tab: Tab) => tab.field("Number of Goblin Warrior").inputValue();

visit("edits are undone and redone, and outlive a reload", async (tab) => {
  await addAGoblin(tab);
  await addAGoblin(tab);
  await tab.page.keyboard.press("Control+z");
  await tab.button("Undo").click();
  assert.equal(await tab.text(), DUEL);
  await tab.button("Redo").click();
  await tab.page.reload();
  assert.equal(await goblins(tab), "3");
});

visit("two tabs follow each other, and keep both sides of a clash", async (first, { open }) => {
  const second = await open();
  await addAGoblin(first);
  await second.sees("150 XP");
  await addAGoblin(second);
  await first.sees("200 XP");

  // A tab hears nothing of its own writes, so this stands for one from the other that is still on its way.
  await first.page.evaluate(
    (text) => localStorage.setItem(`bloodied/file/${history.state.open}`, text),
    withGoblins(9),
  );
  await addAGoblin(first);
  await first.sees("both versions are kept");
  await second.sees("450 XP");
  assert.deepEqual([await first.text(), await second.text()], [withGoblins(5), withGoblins(9)]);
});

const LONG_NAME = "A name that there is no room for in this browser";
const RENAMED = DUEL.replace("Duel", LONG_NAME);

async function overfill(tab: Tab): Promise<void> {
  await tab.page.evaluate(() => {
    for (let [size, key] = [1 << 22, 0]; size >= 1; key++) {
      try {
        localStorage.setItem(`filler${key}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await tab.enter("Encounter name", LONG_NAME);
  await tab.sees("storage is full");
}

async function makeRoom(tab: Tab): Promise<void> {
  await tab.page.evaluate(() =>
    Object.keys(localStorage).forEach((key) => key.startsWith("filler") && localStorage.removeItem(key)),
  );
  await tab.page.getByText("storage is full").waitFor({ state: "detached" });
}

const storedFiles = (tab: Tab) =>
  tab.page.evaluate(() =>
    Object.keys(localStorage)
      .filter((key) => key.startsWith("bloodied/file/"))
      .map((key) => localStorage.getItem(key)),
  );

visit("with storage full, it warns, loses nothing on a reload, and saves once there is room", async (tab) => {
  await overfill(tab);
  await tab.page.reload();
  assert.equal(await tab.field("Encounter name").inputValue(), LONG_NAME);
  await tab.openAnother("A plain fight");
  assert.equal(await tab.downloaded(`Download ${LONG_NAME}`), RENAMED);
  await makeRoom(tab);
  assert.deepEqual((await storedFiles(tab)).toSorted(), [RENAMED, await tab.text()].toSorted());
});

visit("changes that had no room never overwrite another tab's", async (first, { open }) => {
  await overfill(first);
  const second = await open();
  // The first tab is away meanwhile, so it learns of the other's change only from storage.
  await first.page.goto("about:blank");
  await addAGoblin(second);
  await first.page.goBack();
  await first.sees("both versions are kept");
  await makeRoom(first);
  await first.button("Number of Goblin Warrior: one less").click();
  assert.deepEqual((await storedFiles(first)).toSorted(), [RENAMED.replace("= 2", "= 1"), withGoblins(3)].toSorted());
});

visit("a removed encounter can be put back, and a file opens however it was saved", async (tab) => {
  await tab.button("Encounters").click();
  await tab.button("Remove Duel").click();
  await tab.button("Put back").click();
  await tab.button("Duel").waitFor();
  const buffer = Buffer.from(`\uFEFF${withGoblins(7).replaceAll("\n", "\r\n")}`, "utf16le");
  await tab.field("Open a file…").setInputFiles({ name: "Bridge.TOML", mimeType: "text/plain", buffer });
  await tab.sees("350 XP");
  await addAGoblin(tab);
  assert.equal(await tab.text(), withGoblins(8));
});

visit("a link carries the whole encounter", async (tab, { open }) => {
  await tab.enter("Encounter name", "Café 🐉");
  await tab.button("Share").click();
  const { hash } = new URL(await tab.field("Link").inputValue());
  await tab.page.evaluate(() => localStorage.clear());
  assert.equal(await (await open(hash)).text(), DUEL.replace("Duel", "Café 🐉"));
});

const MARKUP = "<img src=x onerror=console.error(1)></script>";

visit(
  "markup in a link stays text",
  async (tab) => {
    await tab.group(MARKUP).waitFor();
    await tab.go("Report");
    await tab.frame().getByRole("heading", { name: MARKUP }).waitFor();
  },
  linked(`${DUEL.replace("Duel", MARKUP)}[creature.goblin-warrior]\nextends = "goblin-warrior"\nname = "${MARKUP}"`),
);

visit("a link that is damaged, vast or a huge battle is explained, and the page goes on", async (_, { open }) => {
  for (const [hash, words] of [
    [linked(DUEL).slice(0, -9), "cut short or damaged"],
    [linked("#".repeat(50_000_000)), "limit of 500,000 characters"],
    [linked(`a = ${"[".repeat(100_000)}`), "The text has a mistake"],
    [linked(withGoblins(50_000)), "A very large battle"],
  ] as const) {
    const tab = await open(hash);
    await tab.sees(words);
    await tab.button("Encounters").click();
    await tab.button("Duel").last().click();
    await tab.sees("100 XP");
    await tab.page.close();
  }
});

visit("it opens and fights with its host gone", async (tab, { closeHost }) => {
  await tab.page.evaluate(() => navigator.serviceWorker.ready.then(() => true));
  closeHost();
  await tab.page.reload();
  await addAGoblin(tab);
  await tab.sees("150 XP");
});

visit("the footer leads to every licence", async (tab) => {
  for (const [name, words] of [
    ["notice", /System Reference Document/],
    ["MIT", /The Bloodied contributors/],
    ["Apache", /Version 2\.0/],
    ["engine", /^bevy_ecs \d[^]*Permission is hereby granted/m],
    ["page", /preact/],
  ] as const) {
    const link = tab.page.getByRole("link", { name, exact: true });
    assert.match(await link.evaluate(async ({ href }: HTMLAnchorElement) => (await fetch(href)).text()), words);
  }
});
