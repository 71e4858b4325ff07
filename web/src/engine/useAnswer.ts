// An answer that holds only as long as the thing that was asked about stays the same.

import { useCallback, useLayoutEffect, useState } from "preact/hooks";
import type { Engine } from "./engine";
import { useTask, type Task } from "./useTask";

export interface Asking<A> {
  task: Task;
  answer: A | undefined;
  /** The job may `show` parts of the answer as it finds them. */
  ask: (label: string, job: (engine: Engine, show: (part: A) => void) => Promise<A>) => void;
  dismiss: () => void;
}

/** When `subject` changes, the answer is dropped and the work on it ends. */
export function useAnswer<A>(subject: unknown): Asking<A> {
  const task = useTask();
  const { start, cancel } = task;
  const [found, setFound] = useState<{ subject: unknown; answer: A }>();

  const dismiss = useCallback(() => {
    cancel();
    setFound(undefined);
  }, [cancel]);
  useLayoutEffect(dismiss, [subject, dismiss]);

  const ask = useCallback<Asking<A>["ask"]>(
    (label, job) => {
      const show = (answer: A): void => setFound({ subject, answer });
      setFound(undefined);
      start(label, async (engine) => show(await job(engine, show)));
    },
    [subject, start],
  );

  const answer = found?.subject === subject ? found?.answer : undefined;
  return { task, answer, ask, dismiss };
}
