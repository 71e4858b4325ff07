// The workers, of which there are as many as requests have ever run at once.
//
// A request is stopped by ending its worker. A flag in shared memory would be gentler, but browsers
// share memory only under HTTP headers that many static hosts cannot send.

import engineUrl from "../../generated/engine_bg.wasm?url";
import type { Job, Limits, Progress, Reply, Request } from "./protocol";

export interface Caller {
  signal: AbortSignal;
  onProgress: (progress: Progress) => void;
}

/** The worker that was used last is used next, since it is the likeliest to hold tables. */
const idle: Worker[] = [];
let compiled: Promise<WebAssembly.Module> | undefined;

async function download(): Promise<WebAssembly.Module> {
  const response = await fetch(engineUrl);
  if (!response.ok) {
    throw new Error(`its file gives HTTP status ${response.status}`);
  }
  // Streaming compilation would insist on a content type that not every host knows.
  return WebAssembly.compile(await response.arrayBuffer());
}

async function engineModule(): Promise<WebAssembly.Module> {
  try {
    compiled ??= download();
    return await compiled;
  } catch (cause) {
    compiled = undefined;
    throw new Error(`the solver could not be loaded (${String(cause)})`, { cause });
  }
}

/** The request's records. It fails if the caller's signal aborts, or if the engine breaks. */
export async function runInWorker(
  request: Request,
  limits: Limits,
  { signal, onProgress }: Caller,
): Promise<unknown[]> {
  const job: Job = { module: await engineModule(), request, limits };
  signal.throwIfAborted();
  const worker =
    idle.pop() ?? new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });

  return new Promise((resolve, reject) => {
    function end(why: string): void {
      signal.removeEventListener("abort", stop);
      worker.onmessage = null;
      worker.terminate();
      reject(new Error(why));
    }
    function stop(): void {
      end("the work was stopped");
    }

    signal.addEventListener("abort", stop);
    worker.onerror = () => end("the solver could not be started");
    worker.onmessage = ({ data: reply }: MessageEvent<Reply>) => {
      if (reply.kind === "progress") {
        onProgress(reply.progress);
      } else if (reply.kind === "crashed") {
        end(`the solver broke down, perhaps for lack of memory (${reply.cause})`);
      } else {
        signal.removeEventListener("abort", stop);
        idle.push(worker);
        resolve(reply.records);
      }
    };
    worker.postMessage(job);
  });
}
