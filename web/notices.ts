// Gathers the licences of the crates that are compiled into the engine, and of what unpacks it. Vite gathers the rest.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

interface Crate {
  name: string;
  version: string;
  /** `null` for this project's own. */
  source: string | null;
  license: string | null;
  authors: string[];
  manifest_path: string;
}

const TARGET = "wasm32-unknown-unknown";
const MIT = readFileSync("../LICENSE-MIT", "utf8").replace(/^[^]*?(?=Permission)/, "");

const cargo = (line: string) => execFileSync("cargo", line.split(" "), { encoding: "utf8", maxBuffer: Infinity });

function compiledCrates(): Crate[] {
  // `metadata` alone would also give the command's crates.
  const tree = cargo(`tree --locked --package bloodied-web --target ${TARGET} -e normal,no-proc-macro --prefix none`);
  const compiled = new Set(tree.match(/^\S+ v\S+/gm));
  const all: Crate[] = JSON.parse(cargo(`metadata --locked --format-version 1 --filter-platform ${TARGET}`)).packages;
  return all.filter(({ name, version, source }) => source && compiled.has(`${name} v${version}`));
}

const textsAt = (path: string): string[] =>
  statSync(path).isDirectory()
    ? readdirSync(path).flatMap((name) => textsAt(join(path, name)))
    : [readFileSync(path, "utf8")];

function noticesOf({ name, license, authors, manifest_path }: Crate): string[] {
  const folder = dirname(manifest_path);
  const files = readdirSync(folder).filter((file) => /^((un)?licen[cs]e|copy(ing|right)|notice)/i.test(file));
  if (files.length > 0) return files.flatMap((file) => textsAt(join(folder, file)));
  if (!/^MIT( OR |$)/.test(license ?? "")) throw new Error(`${name} has no licence file, and is not under MIT`);
  return [`Copyright (c) ${authors.join(", ") || `the authors of ${name}`}\n\n${MIT}`];
}

/** Each text once, however it is laid out, with those that it is for. */
const notices = new Map<string, { text: string; owners: string[] }>();

function add(owner: string, text: string): void {
  const words = text.replaceAll(/\s+/g, "");
  notices.set(words, { text, owners: [...(notices.get(words)?.owners ?? []), owner] });
}

add("Rust's standard library (MIT OR Apache-2.0)", `Copyright (c) The Rust Project Contributors\n\n${MIT}`);
for (const crate of compiledCrates()) {
  noticesOf(crate).forEach((text) => add(`${crate.name} ${crate.version} (${crate.license})`, text));
}

// It has no licence file for Vite to find, only a comment at its top.
const unpacker = readFileSync("node_modules/xz-decompress/dist/package/xz-decompress.js", "utf8");
add("xz-decompress (MIT)", `${unpacker.slice(0, unpacker.indexOf("*/") + 2)}\n\n${MIT}`);

const rule = "=".repeat(80);
// In order of length, near copies are neighbours, which gzip needs.
const sections = [...notices]
  .toSorted(([a], [b]) => a.length - b.length)
  .map(([, { text, owners }]) => [rule, ...owners, rule, "", text.trim(), ""].join("\n"));
writeFileSync(
  "engine/pkg/licenses.txt",
  ["The engine is built and unpacked with these libraries.\n", ...sections].join("\n"),
);
