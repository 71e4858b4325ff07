// The selected place of a grid, and the keys that move it and write there.

import { useRef, useState } from "preact/hooks";
import { isCommand, useKeys } from "../ui/useKeys";
import { PARK, UNKNOWN, type Place, type Puzzle } from "./puzzle";
import { valuesFor } from "./rules";

/** Digits that follow each other within this time make one number, where there is such a value. */
const MILLISECONDS_BETWEEN_DIGITS = 900;

const FIRST_CELL: Place = [1, 1];

const ARROWS: Partial<Record<string, Place>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export interface Cursor {
  place: Place;
  canReach: (place: Place) => boolean;
  moveTo: (place: Place) => void;
}

export interface Typed {
  /** `UNKNOWN` erases. */
  value: number;
  isShifted: boolean;
  /** Whether it takes the place of what the last key wrote, as 12 does that of 1. */
  amends: boolean;
}

interface Digits {
  number: number;
  time: number;
  wasWritten: boolean;
}

/** `write` says whether it has changed anything. Without it the keys are left alone. */
export function useCursor(
  puzzle: Puzzle,
  canReach: (place: Place) => boolean,
  write: ((place: Place, typed: Typed) => boolean) | undefined,
): Cursor {
  const [chosen, choose] = useState(FIRST_CELL);
  // After a change of puzzle, the chosen place may be outside the grid.
  const reachable = (place: Place): Place => (canReach(place) ? place : FIRST_CELL);
  // The next key may come before the next rendering.
  const latest = useRef(chosen);
  const digits = useRef<Digits>();

  function moveTo(place: Place): void {
    latest.current = place;
    digits.current = undefined;
    choose(place);
  }

  useKeys((event) => {
    // Any other key ends a number. After an undo, its next digit would amend some earlier step.
    const last = digits.current;
    digits.current = event.key === "Shift" ? last : undefined;
    if (!write || isCommand(event)) {
      return false;
    }
    const place = reachable(latest.current);
    const values = valuesFor(puzzle, place);
    const arrow = ARROWS[event.key];
    const digit = digitOf(event);

    if (arrow) {
      const next: Place = [place[0] + arrow[0], place[1] + arrow[1]];
      moveTo(canReach(next) ? next : [...place]);
    } else if (digit !== undefined) {
      const longer = (last?.number ?? 0) * 10 + digit;
      const continues =
        last !== undefined &&
        event.timeStamp - last.time < MILLISECONDS_BETWEEN_DIGITS &&
        values.some((value) => String(value).startsWith(String(longer)));
      const value = continues ? longer : digit;
      const typed = { value, isShifted: isShifted(event), amends: continues && last.wasWritten };
      const wasWritten = (value === UNKNOWN || values.includes(value)) && write(place, typed);
      digits.current = value ? { number: value, time: event.timeStamp, wasWritten } : undefined;
    } else if (event.key === "Backspace" || event.key === "Delete") {
      write(place, { value: UNKNOWN, isShifted: false, amends: false });
    } else if (event.key.toLowerCase() === "x" && values.includes(PARK)) {
      write(place, { value: PARK, isShifted: event.shiftKey, amends: false });
    } else {
      return false;
    }
    return true;
  });

  return { place: reachable(chosen), canReach, moveTo };
}

/** With Shift, most keyboards give a sign instead of the digit, so the key's position counts too. */
function digitOf(event: KeyboardEvent): number | undefined {
  const digit = /^\d$/.exec(event.key)?.[0] ?? /^Digit(\d)$/.exec(event.code)?.[1];
  return digit === undefined ? undefined : Number(digit);
}

/** On a French keyboard it takes Shift to type a digit at all, and that is no pencil mark. */
function isShifted(event: KeyboardEvent): boolean {
  return event.shiftKey && !/^\d$/.test(event.key);
}
