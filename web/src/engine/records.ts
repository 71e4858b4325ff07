// The records that any command may give. `docs/commands.md` describes their fields.

export interface BaseRecord {
  status: string;
  warnings: string[];
}

/** What went wrong, in the library's words or the page's. */
export interface Problem {
  message: string;
  hint?: string | null;
  excerpt?: string;
}

export interface ErrorRecord extends BaseRecord, Problem {
  status: "error";
}

export interface Unknown extends BaseRecord {
  status: "unknown";
  reason: "time" | "memory" | "interrupt" | "attempts" | "solver";
  hint?: string;
  /** The solutions that a count had found. */
  at_least?: number;
  /** The moves of the shortest solution that a search had found. */
  best?: string;
}

/** A file: as `text`, or for a PDF as `base64`. */
export interface DocumentRecord extends BaseRecord {
  status: "document";
  extension: string;
  text?: string;
  base64?: string;
}

export function isError(record: BaseRecord): record is ErrorRecord {
  return record.status === "error";
}

export function isUnknown(record: BaseRecord): record is Unknown {
  return record.status === "unknown";
}

/** Ends a task with a problem for the user to read. */
export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

export function whyUnknown(record: Unknown): Problem {
  const messages = {
    time: "the search ran out of time",
    memory: "the search ran out of memory",
    interrupt: "the search was stopped",
    attempts: "the search gave up after many attempts",
    solver: "the solver gave up",
  };
  return { message: messages[record.reason], hint: record.hint };
}
