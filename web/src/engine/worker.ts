// Gets the compiled library first, and then one question at a time.

import { answer, initSync } from "../../engine/pkg/bloodied_web.js";
import { followProgress } from "./host.ts";
import type { FromWorker, ToWorker } from "./messages.ts";

const PROGRESS_EVERY_MS = 100;

const send = (message: FromWorker) => self.postMessage(message);

let lastProgress = 0;
followProgress((done, planned) => {
  if (performance.now() - lastProgress > PROGRESS_EVERY_MS) {
    lastProgress = performance.now();
    send({ progress: { done, planned } });
  }
});

self.addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  try {
    if (data instanceof WebAssembly.Module) initSync({ module: data });
    else send({ reply: answer(data.request, JSON.stringify(data.files), JSON.stringify(data.formats)) });
  } catch (error) {
    send({ crash: String(error) });
  }
});
