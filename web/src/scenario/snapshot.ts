// The open file under a name, as a request or a download has it.

import { computed } from "@preact/signals";

import { slug } from "../engine/library.ts";
import { text } from "../store/file.ts";
import { download } from "../store/transfer.ts";
import { outline, outlineOf, type Table } from "./outline.ts";

export interface Snapshot {
  text: string;
  source: { file: string };
  files: Record<string, string>;
}

function fileName(keys: Table | undefined): string {
  const name = typeof keys?.name === "string" ? keys.name : "";
  return `${slug(name.slice(0, 60).replaceAll(/[./\\]/g, " ")).trim() || "encounter"}.toml`;
}

export const snapshot = computed((): Snapshot => {
  const file = fileName(outline.value);
  return { text: text.value, source: { file }, files: { [file]: text.value } };
});

export const downloadText = (scenario: string) => download(fileName(outlineOf(scenario)), scenario);

export const downloadScenario = () => downloadText(text.value);
