// Gets the compiled library first, and then one question at a time.

import { answer, initSync } from "../../engine/pkg/bloodied_web.js";
import type { FromWorker, Question, ToWorker } from "./messages.ts";

const PROGRESS_EVERY_MS = 100;

const send = (message: FromWorker) => self.postMessage(message);

function reply({ command, fields, files, formats, crew }: Question): void {
  let [progress, lastSent] = [{ done: 0, planned: 0 }, 0];
  function progressed(done: number, planned: number) {
    progress = { done, planned };
    if (performance.now() - lastSent < PROGRESS_EVERY_MS) return;
    lastSent = performance.now();
    send({ progress });
  }
  const json = answer(command, fields, JSON.stringify(files), JSON.stringify(formats), crew, { progressed });
  send({ progress });
  send({ reply: json });
}

self.addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  try {
    if (data instanceof WebAssembly.Module) initSync({ module: data });
    else reply(data);
  } catch (error) {
    send({ crash: String(error) });
  }
});
