// Workers that answer requests of `api`.

import type { Problem } from "./answers.ts";
import { compiledLibrary } from "./library.ts";
import type { Format, FromWorker, Progress, Question } from "./messages.ts";
// Inline, so that starting a worker needs no network.
import EngineWorker from "./worker.ts?worker&inline";

/** A worker cannot be interrupted, only ended. One that is not wanted gets this long to finish and be used again. */
const GRACE_MS = 150;

/** A request of `api`; see docs/library.md. */
export interface Request {
  command: string;
  [field: string]: unknown;
}

export interface Reply<T> {
  result: T;
  warnings: string[];
  renderings: Partial<Record<Format, string>>;
}

/** The library's refusal of a request, or a worker's failure to answer it. */
export class Refusal extends Error implements Problem {
  readonly place: Problem["place"];

  constructor({ message, place }: Problem) {
    super(message);
    this.place = place;
  }
}

export const asProblem = (error: unknown): Problem =>
  error instanceof Refusal ? error : { message: error instanceof Error ? error.message : String(error), place: null };

export interface Asking {
  files?: Record<string, string>;
  formats?: Format[];
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** What the engine says: an answer, or the shares of one of a crew that has more to fight. */
interface Said {
  answer?: { error?: Problem; result?: unknown; warnings?: string[] };
  renderings?: Reply<unknown>["renderings"];
  shares?: string[];
}

function replyIn<T>({ answer = {}, renderings = {} }: Said): Reply<T> {
  if (answer.error) throw new Refusal(answer.error);
  return { result: answer.result as T, warnings: answer.warnings ?? [], renderings };
}

class Pool {
  readonly size: number;
  readonly #patienceMs: number | undefined;
  readonly #idle: Worker[] = [];
  readonly #waiting: (() => void)[] = [];
  #busy = 0;

  constructor(size: number, patienceMs?: number) {
    this.size = size;
    this.#patienceMs = patienceMs;
  }

  /** Rejects with a `Refusal`, or with the signal's reason. */
  async ask<T>(request: Request, asking: Asking = {}): Promise<Reply<T>> {
    return replyIn(await this.#inTurn(request, "null", asking));
  }

  /** The same answer, with its trials shared among several workers, in passes as `simulation::Crew` describes. */
  async askTogether<T>(request: Request, workers: number, asking: Asking): Promise<Reply<T>> {
    if (workers === 1) return this.ask(request, asking);
    const shares = Array.from({ length: workers }, (): string[] => []);
    const fought = shares.map(() => 0);
    for (;;) {
      const known = JSON.stringify(shares);
      const pass = fought.map(async (before, worker) => {
        const onProgress = ({ done, planned }: Progress) => {
          fought[worker] = before + done;
          asking.onProgress?.({ done: fought.reduce((sum, trials) => sum + trials), planned });
        };
        const said = await this.#inTurn(request, `{"worker":${worker},"shares":${known}}`, { ...asking, onProgress });
        shares[worker] = shares[worker]?.concat(said.shares ?? []) ?? [];
        return said;
      });
      const last = (await Promise.all(pass)).find((said) => said.answer);
      if (last) return replyIn(last);
    }
  }

  async #inTurn({ command, ...fields }: Request, crew: string, asking: Asking): Promise<Said> {
    const { files = {}, formats = [], signal } = asking;
    if (this.#busy < this.size) this.#busy++;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      signal?.throwIfAborted();

      const reply = await this.#put({ command, fields: JSON.stringify(fields), files, formats, crew }, asking);
      signal?.throwIfAborted();
      return JSON.parse(reply);
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#busy--;
    }
  }

  #start(): Worker {
    const worker = new EngineWorker();
    worker.postMessage(compiledLibrary());
    return worker;
  }

  #put(question: Question, { signal, onProgress }: Asking): Promise<string> {
    const worker = this.#idle.pop() ?? this.#start();
    const settled = new AbortController();
    const untilSettled = { signal: settled.signal };
    return new Promise((resolve, reject) => {
      const abandon = (reason: unknown) => {
        settled.abort();
        worker.terminate();
        reject(reason);
      };
      const fail = (message: string) => abandon(new Refusal({ message, place: null }));
      const after = (delay: number, act: () => void) => {
        const timer = setTimeout(act, delay);
        settled.signal.addEventListener("abort", () => clearTimeout(timer));
      };
      const hear = ({ data }: MessageEvent<FromWorker>) => {
        if ("progress" in data) return onProgress?.(data.progress);
        if ("crash" in data) return fail(`the engine stopped, perhaps for want of memory (${data.crash})`);
        settled.abort();
        this.#idle.push(worker);
        resolve(data.reply);
      };
      worker.addEventListener("message", hear, untilSettled);
      worker.addEventListener("error", () => fail("the engine could not start; reload the page"), untilSettled);
      signal?.addEventListener("abort", () => after(GRACE_MS, () => abandon(signal.reason)), untilSettled);
      if (this.#patienceMs) after(this.#patienceMs, () => fail("this took too long to read; try a smaller one"));
      worker.postMessage(question);
    });
  }
}

export const cores = navigator.hardwareConcurrency;

/** For questions that fight nothing. */
export const desk = new Pool(2, 30_000);
/** For the trials behind the verdict. */
export const fighters = new Pool(cores);
/** For the long jobs that a user starts, and can stop. */
export const tools = new Pool(Math.max(2, cores));
