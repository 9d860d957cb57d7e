import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

import { defineConfig, type Plugin } from "vite";

const NOTICES = {
  "NOTICE.txt": "../NOTICE",
  "LICENSE-APACHE.txt": "../LICENSE-APACHE",
  "LICENSE-MIT.txt": "../LICENSE-MIT",
  "licenses-engine.txt": "engine/pkg/licenses.txt",
};

/** Adds the notices, and tells the service worker which files make up this version of the site. */
const completeSite: Plugin = {
  name: "complete-site",
  enforce: "post",
  generateBundle(_, bundle) {
    for (const [fileName, path] of Object.entries(NOTICES)) {
      // The mark says that it is UTF-8, which a host may not.
      this.emitFile({ type: "asset", fileName, source: `\uFEFF${readFileSync(path, "utf8")}` });
    }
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
    license: { fileName: "licenses-page.txt" },
    modulePreload: false,
    rolldownOptions: {
      input: { workbench: "index.html", offline: "src/offline.ts" },
      output: { entryFileNames: ({ name }) => (name === "offline" ? "offline.js" : "assets/[name]-[hash].js") },
    },
  },
});
