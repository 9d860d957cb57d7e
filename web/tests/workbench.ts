// The built site on a plain static host, in a real browser. Every test fails on a console error or a request to
// another host.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { deflateSync } from "node:zlib";

import type { BrowserContextOptions, Locator, Page } from "playwright-core";

import { launch } from "./browser.ts";

const FOLDER = "/some/folder/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".txt": "text/plain",
  ".svg": "image/svg+xml",
};
/** Only so that a hang fails. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 180_000);

export const DUEL = `# Our table's notes
name = "Duel"

[side.party]
members = { fighter-3 = 1 } # Tam

# They guard the bridge
[side.foes]
members = { goblin-warrior = 2 }
`;

const downloads = await mkdtemp(join(tmpdir(), "bloodied-"));
const browser = await launch(downloads);
after(async () => {
  await browser.close();
  await rm(downloads, { recursive: true, force: true });
});

/** Takes the next file from the folder, since Playwright has no event for what a script saves in Firefox. */
async function takeDownload(): Promise<string> {
  for (const signal = AbortSignal.timeout(PATIENCE_MS); ; await pause(50, undefined, { signal })) {
    const [name, ...others] = await readdir(downloads);
    if (!name || others.length > 0 || /\.(part|crdownload)$/.test(name)) continue;
    // A browser may first hold the name with an empty file.
    const text = await readFile(join(downloads, name), "utf8").catch(() => "");
    if (text) return rm(join(downloads, name)).then(() => text);
  }
}

async function host() {
  const server = createServer(({ url = "" }, response) => {
    const name = url.slice(FOLDER.length) || "index.html";
    readFile(new URL(`../dist/${name}`, import.meta.url)).then(
      (body) =>
        response
          .writeHead(200, {
            "content-type": TYPES[extname(name)] ?? "application/octet-stream",
            "cache-control": "no-store",
          })
          .end(body),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    address: `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`,
    close: () => server.close().closeAllConnections(),
  };
}

export const linked = (scenario: string) => `#scenario=${deflateSync(scenario).toString("base64url")}`;

export class Tab {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  button = (name: string, within: Page | Locator = this.page) => within.getByRole("button", { name, exact: true });
  field = (label: string, within: Page | Locator = this.page) => within.getByLabel(label, { exact: true });
  group = (name: string) => this.page.getByRole("group", { name, exact: true });
  go = (screen: string) => this.button(screen, this.page.getByRole("navigation")).click();
  pick = (option: string) => this.page.getByRole("radio", { name: option, exact: true }).locator("..").click();
  sees = (text: string | RegExp) => this.page.getByText(text).first().waitFor();
  reaches = (phase: string) => this.page.locator(`.verdict[data-phase="${phase}"]`).waitFor();
  frame = () => this.page.frameLocator("iframe");

  async enter(label: string, value: string, within?: Locator): Promise<void> {
    // In Firefox, `fill` alone adds to a number.
    await this.field(label, within).clear();
    await this.field(label, within).fill(value);
    await this.field(label, within).press("Tab");
  }

  /** Drops a file on something, as from the desktop. */
  async drop(target: Locator, name: string, text: string): Promise<void> {
    await target.evaluate(
      (element, file) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([file.text], file.name));
        element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      },
      { name, text },
    );
  }

  /** Through the browser's own clipboard. */
  async paste(label: string, text: string): Promise<void> {
    await this.page.evaluate((copied) => {
      document.body.oncopy = (event) => {
        event.clipboardData?.setData("text/plain", copied);
        event.preventDefault();
      };
      (document.activeElement as HTMLElement).blur();
      getSelection()?.selectAllChildren(document.querySelector("h1") as Node);
    }, text);
    await this.page.keyboard.press("Control+c");
    await this.field(label).click();
    await this.page.keyboard.press("Control+v");
  }

  async openAnother(name: string): Promise<void> {
    await this.button("Encounters").click();
    await this.button(name).click();
  }

  /** The open file, as it is saved. */
  text = () =>
    this.page.evaluate(() => {
      const { open, unsaved } = history.state;
      return (unsaved[open]?.text ?? localStorage.getItem(`bloodied/file/${open}`)) as string;
    });

  async downloaded(button: string): Promise<string> {
    await this.button(button).click();
    return takeDownload();
  }
}

interface Visit {
  /** Opens another tab of the same browser. */
  open: (hash?: string) => Promise<Tab>;
  closeHost: () => void;
}

export function visit(
  name: string,
  body: (tab: Tab, more: Visit) => Promise<void>,
  hash = linked(DUEL),
  options: BrowserContextOptions = {},
): void {
  void test(name, async () => {
    const [site, context, faults] = [await host(), await browser.newContext(options), [] as string[]];
    context.setDefaultTimeout(PATIENCE_MS);
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on(
      "request",
      (request) =>
        /^(blob|data|about):/.test(request.url()) ||
        request.url().startsWith(site.address) ||
        faults.push(request.url()),
    );
    async function open(link = "") {
      const page = await context.newPage();
      page.on("dialog", (dialog) => dialog.accept());
      await page.goto(site.address + link);
      await page.getByRole("main").waitFor();
      return new Tab(page);
    }
    try {
      await body(await open(hash), { open, closeHost: site.close });
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
      site.close();
    }
  });
}
