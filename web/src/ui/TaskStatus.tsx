import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Progress } from "../engine/protocol";
import type { Task } from "../engine/useTask";
import { ProblemNotice } from "./Notice";

/** Quicker work is not announced, so that the page does not flicker at each key. */
const TICK_MILLISECONDS = 250;

/** A task's progress with its Stop button, or its problem. */
export function TaskStatus({ task }: { task: Task }): JSX.Element | null {
  const { state } = task;
  switch (state.kind) {
    case "working":
      return <Working {...state} onStop={task.stop} />;
    case "failed":
      return <ProblemNotice problem={state.problem} />;
    case "stopped":
      return (
        <p class="quiet" role="status">
          Stopped.
        </p>
      );
    case "idle":
      return null;
  }
}

interface WorkingProps {
  label: string;
  since: number;
  progress?: Progress;
  onStop: () => void;
}

function Working({ label, since, progress, onStop }: WorkingProps): JSX.Element | null {
  const [now, setNow] = useState(since);
  useEffect(() => {
    const timer = setInterval(() => setNow(performance.now()), TICK_MILLISECONDS);
    return () => clearInterval(timer);
  }, [since]);
  if (now <= since) {
    return null;
  }

  const seconds = Math.floor((now - since) / 1000);
  return (
    <div class="notice working">
      <p role="status">{label}…</p>
      <button type="button" onClick={onStop}>
        Stop
      </button>
      {progress?.kind === "building" ? (
        <progress aria-label={label} value={progress.done} max={progress.total} />
      ) : (
        <progress aria-label={label} />
      )}
      <p class="quiet" aria-live="off">
        {seconds} s{progress && ` · ${describe(progress)}`}
      </p>
    </div>
  );
}

function describe(progress: Progress): string {
  if (progress.kind === "building") {
    return "preparing tables for this size";
  }
  return `it takes at least ${progress.lowerBound} moves`;
}
