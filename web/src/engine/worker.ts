// A worker: it runs one job at a time on its own instance of the engine.

import instantiate, { run } from "../../generated/engine";
import type { Job, Progress, Reply } from "./protocol";

const MILLISECONDS_BETWEEN_BUILD_REPORTS = 100;

function send(reply: Reply): void {
  postMessage(reply);
}

async function work({ module, request, limits }: Job): Promise<void> {
  // Only the first call makes an instance, so pattern databases last from job to job.
  await instantiate({ module_or_path: module });

  const records: unknown[] = [];
  let nextBuildReport = 0;
  run(JSON.stringify(request), limits.timeout, {
    record(json: string): boolean {
      records.push(JSON.parse(json));
      return records.length !== limits.records;
    },
    progress(json: string): void {
      const progress = JSON.parse(json) as Progress;
      if (progress.kind === "building") {
        if (performance.now() < nextBuildReport) {
          return;
        }
        nextBuildReport = performance.now() + MILLISECONDS_BETWEEN_BUILD_REPORTS;
      }
      send({ kind: "progress", progress });
    },
  });
  send({ kind: "finished", records });
}

onmessage = (event: MessageEvent<Job>) => {
  work(event.data).catch((cause: unknown) => send({ kind: "crashed", cause: String(cause) }));
};
