// What passes between the page and its workers.

export type Format = "text" | "json" | "html" | "csv";

export interface Question {
  /** The JSON of a request of `api`. */
  request: string;
  files: Record<string, string>;
  formats: Format[];
}

export interface Progress {
  done: number;
  planned: number;
}

export type ToWorker = WebAssembly.Module | Question;
export type FromWorker = { progress: Progress } | { reply: string } | { crash: string };
