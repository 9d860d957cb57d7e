// What passes between the page and its workers.

export type Format = "text" | "json" | "html" | "csv";

export interface Question {
  command: string;
  /** The JSON of the rest of a request of `api`. */
  fields: string;
  files: Record<string, string>;
  formats: Format[];
  /** The JSON of a `simulation::Crew`, or of `null` for a worker on its own. */
  crew: string;
}

export interface Progress {
  done: number;
  planned: number;
}

export type ToWorker = WebAssembly.Module | Question;
export type FromWorker = { progress: Progress } | { reply: string } | { crash: string };
