// A whole scenario in the part of an address that is never sent to the host.

import { MAX_LENGTH, TOO_LONG } from "./file.ts";

const MARK = "#scenario=";
const DAMAGED = "This link is cut short or damaged. Ask for it again, or for the file.";

export async function linkTo(scenario: string): Promise<string> {
  const packed = new Response(new Blob([scenario]).stream().pipeThrough(new CompressionStream("deflate")));
  const letters = Array.from(new Uint8Array(await packed.arrayBuffer()), (byte) => String.fromCharCode(byte));
  const code = btoa(letters.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(MARK + code, location.href).href;
}

/** The scenario in a link's hash, if it has one. */
export async function scenarioIn(hash: string): Promise<string | undefined> {
  if (!hash.startsWith(MARK)) return undefined;
  const scenario = await unpack(hash.slice(MARK.length)).catch(() => Promise.reject(new Error(DAMAGED)));
  if (scenario.length > MAX_LENGTH) throw new Error(TOO_LONG);
  return scenario;
}

/** Stops soon after the limit, however much more the code would unpack to. */
async function unpack(code: string): Promise<string> {
  const bytes = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
  let at = 0;
  const sips = new ReadableStream<BufferSource>({
    pull: (stream) => (at < bytes.length ? stream.enqueue(bytes.slice(at, (at += 256))) : stream.close()),
  });
  const reader = sips.pipeThrough(new DecompressionStream("deflate")).pipeThrough(new TextDecoderStream()).getReader();
  let scenario = "";
  while (scenario.length <= MAX_LENGTH) {
    const { done, value } = await reader.read();
    if (done) break;
    scenario += value;
  }
  return scenario;
}
