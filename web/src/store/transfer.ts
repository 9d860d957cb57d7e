// Files to and from the user's disk.

import { decode } from "../engine/library.ts";

/** One byte more than the library reads, so that it is the one to refuse. */
const ENOUGH_BYTES = (8 << 20) + 1;

export async function textOf(file: File): Promise<string> {
  return decode(file.name, new Uint8Array(await file.slice(0, ENOUGH_BYTES).arrayBuffer()));
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
