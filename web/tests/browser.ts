// Starts the browser on `PATH`. `BROWSER=firefox` chooses Firefox, and `BROWSER_PATH` the program.
// playwright-core 1.66 cannot drive Firefox ESR 153: it sends a command that the browser lacks.

import { execFileSync } from "node:child_process";

import { chromium, firefox } from "playwright-core";

const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

const isFirefox = process.env.BROWSER === "firefox";

export function launch(downloadsPath?: string) {
  const executablePath =
    process.env.BROWSER_PATH ??
    execFileSync("which", [isFirefox ? "firefox" : "chromium"], { encoding: "utf8" }).trim();
  return isFirefox
    ? firefox.launch({ channel: "moz-firefox", executablePath, downloadsPath })
    : chromium.launch({ executablePath, downloadsPath, args: QUIET });
}
