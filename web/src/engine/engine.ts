// The engine as one task sees it. The caller names the records that its command can give.

import type { Limits, Progress, Request } from "./protocol";
import type { BaseRecord, ErrorRecord, Unknown } from "./records";
import { isError, isUnknown, Refusal, whyUnknown } from "./records";
import { runInWorker } from "./workers";

export class Engine {
  constructor(
    private readonly signal: AbortSignal,
    private readonly onProgress: (progress: Progress) => void,
  ) {}

  /** Every record, errors among them. */
  async list<R extends BaseRecord>(
    request: Request,
    limits: Limits = {},
  ): Promise<(R | ErrorRecord)[]> {
    const caller = { signal: this.signal, onProgress: this.onProgress };
    return (await runInWorker(request, limits, caller)) as (R | ErrorRecord)[];
  }

  /** The first record, which may be `unknown`. An error is thrown. */
  async attempt<R extends BaseRecord>(request: Request, timeout?: number): Promise<R | Unknown> {
    const [record] = await this.list<R | Unknown>(request, { timeout, records: 1 });
    if (record === undefined) {
      throw new Refusal({ message: "there is no puzzle in this text" });
    }
    if (isError(record)) {
      throw new Refusal(record);
    }
    return record;
  }

  /** The first record. An error is thrown, and so is `unknown`. */
  async ask<R extends BaseRecord>(request: Request, timeout?: number): Promise<R> {
    const record = await this.attempt<R>(request, timeout);
    if (isUnknown(record)) {
      throw new Refusal(whyUnknown(record));
    }
    return record;
  }
}
