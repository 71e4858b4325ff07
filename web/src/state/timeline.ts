// A view's states, for undo and redo.

import * as v from "valibot";

export interface Timeline<T> {
  /** Oldest first. */
  past: T[];
  present: T;
  /** Nearest first. */
  future: T[];
}

const MOST_STEPS_BACK = 1000;
/** Browsers store about five million characters for a site, and each change writes all of these. */
const MOST_STORED_CHARACTERS = 100_000;

export function timelineSchema<T>(
  state: v.GenericSchema<unknown, T>,
): v.GenericSchema<unknown, Timeline<T>> {
  return v.object({ past: v.array(state), present: state, future: v.array(state) });
}

export function advance<T>(timeline: Timeline<T> | undefined, next: T): Timeline<T> {
  const past = timeline ? [...timeline.past, timeline.present] : [];
  return { past: past.slice(-MOST_STEPS_BACK), present: next, future: [] };
}

export function undo<T>(timeline: Timeline<T>): Timeline<T> {
  const { past, present, future } = timeline;
  const previous = past.at(-1);
  if (previous === undefined) {
    return timeline;
  }
  return { past: past.slice(0, -1), present: previous, future: [present, ...future] };
}

export function redo<T>(timeline: Timeline<T>): Timeline<T> {
  const [next, ...future] = timeline.future;
  if (next === undefined) {
    return timeline;
  }
  return { past: [...timeline.past, timeline.present], present: next, future };
}

/** The timeline with as many of the states around the present as are worth storing. */
export function trimmed<T>({ past, present, future }: Timeline<T>): Timeline<T> {
  return {
    past: firstThatFit(past.toReversed()).reverse(),
    present,
    future: firstThatFit(future),
  };
}

/** The first state is always kept: it may be the whole of a game that a new one has replaced. */
function firstThatFit<T>(states: T[]): T[] {
  const kept: T[] = [];
  let characters = 0;
  for (const state of states) {
    if (characters > MOST_STORED_CHARACTERS) {
      break;
    }
    kept.push(state);
    characters += JSON.stringify(state).length;
  }
  return kept;
}
