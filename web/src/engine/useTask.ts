// Work that a component does on the engine: one task at a time, which can be stopped.

import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { Engine } from "./engine";
import type { Progress } from "./protocol";
import { Refusal, type Problem } from "./records";

export type TaskState =
  | { kind: "idle" }
  | { kind: "working"; label: string; since: number; progress?: Progress }
  | { kind: "stopped" }
  | { kind: "failed"; problem: Problem };

export interface Task {
  state: TaskState;
  /** Ends the last job. Once a job has been ended, it gets no further than its next request. */
  start: (label: string, job: (engine: Engine) => Promise<void>) => void;
  /** Ends the job at the user's wish. */
  stop: () => void;
  /** Ends the job, whose question no longer stands, and forgets how it went. */
  cancel: () => void;
}

function problemOf(error: unknown): Problem {
  if (error instanceof Refusal) {
    return error.problem;
  }
  return { message: error instanceof Error ? error.message : String(error) };
}

const IDLE: TaskState = { kind: "idle" };

export function useTask(): Task {
  const [state, setState] = useState(IDLE);
  const running = useRef<AbortController>();

  const enter = useCallback((next: TaskState) => {
    running.current?.abort();
    setState(next);
  }, []);

  const start = useCallback<Task["start"]>(
    (label, job) => {
      const working = { kind: "working", label, since: performance.now() } as const;
      enter(working);
      running.current = new AbortController();
      const { signal } = running.current;
      function report(next: TaskState): void {
        if (!signal.aborted) {
          setState(next);
        }
      }
      job(new Engine(signal, (progress) => report({ ...working, progress }))).then(
        () => report(IDLE),
        (error: unknown) => report({ kind: "failed", problem: problemOf(error) }),
      );
    },
    [enter],
  );
  const stop = useCallback(() => enter({ kind: "stopped" }), [enter]);
  const cancel = useCallback(() => enter(IDLE), [enter]);

  useEffect(() => () => running.current?.abort(), []);
  return { state, start, stop, cancel };
}
