// The open file under a name, as a request or a download has it.

import { computed } from "@preact/signals";

import { slug } from "../engine/library.ts";
import { text } from "../store/file.ts";
import { download } from "../store/transfer.ts";
import { textAt } from "./outline.ts";

export interface Snapshot {
  text: string;
  source: { file: string };
  files: Record<string, string>;
}

export const snapshot = computed((): Snapshot => {
  const file = `${slug((textAt(["name"]) ?? "").slice(0, 60).replaceAll(/[./\\]/g, " ")).trim() || "encounter"}.toml`;
  return { text: text.value, source: { file }, files: { [file]: text.value } };
});

export const downloadScenario = () => download(snapshot.value.source.file, text.value);
