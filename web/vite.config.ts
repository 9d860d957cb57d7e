import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

import { defineConfig, type Plugin } from "vite";

/** Adds the notice, and tells the service worker which files make up this version of the site. */
const completeSite: Plugin = {
  name: "complete-site",
  enforce: "post",
  generateBundle(_, bundle) {
    this.emitFile({ type: "asset", fileName: "NOTICE.txt", source: `\uFEFF${readFileSync("../NOTICE", "utf8")}` });
    const files = [...Object.keys(bundle).filter((name) => name.startsWith("assets/")), "icon.svg"];
    const version = createHash("sha256").update(files.join()).update(readFileSync("index.html")).digest("hex");
    const worker = bundle["offline.js"];
    if (worker?.type !== "chunk") throw new Error("the service worker was not built");
    worker.code = `const SITE = ${JSON.stringify({ version, files })};\n${worker.code}`;
  },
};

export default defineConfig({
  // So that the site works from any folder of a host.
  base: "./",
  plugins: [completeSite],
  server: { fs: { allow: [".."] } },
  build: {
    license: { fileName: "licenses.txt" },
    modulePreload: false,
    rolldownOptions: {
      input: { workbench: "index.html", offline: "src/offline.ts" },
      output: { entryFileNames: ({ name }) => (name === "offline" ? "offline.js" : "assets/[name]-[hash].js") },
    },
  },
});
