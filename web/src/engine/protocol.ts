// What passes between the page and a worker.

/** A request of the library's `api`. The other keys are the command's options. */
export interface Request {
  puzzle: "towers" | "npuzzle";
  command: string;
  [option: string]: unknown;
}

export interface Limits {
  /** Seconds for each puzzle, after which the record is `unknown`. */
  timeout?: number;
  /** The request ends after this many records. */
  records?: number;
}

export type Progress =
  { kind: "building"; done: number; total: number } | { kind: "searching"; lowerBound: number };

export interface Job {
  module: WebAssembly.Module;
  request: Request;
  limits: Limits;
}

export type Reply =
  | { kind: "progress"; progress: Progress }
  | { kind: "finished"; records: unknown[] }
  | { kind: "crashed"; cause: string };
