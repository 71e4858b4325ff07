// What the page calls values, places and rules.

import { counted } from "../ui/words";
import { edgeAt, facesColumns, PARK, type Place, type Puzzle } from "./puzzle";

export function valueSymbol(value: number): string {
  return value === PARK ? "×" : String(value);
}

export function valueName(value: number): string {
  return value === PARK ? "park" : String(value);
}

/** As hints and constraints write it. */
export function cellName([row, column]: Place): string {
  return `r${row}c${column}`;
}

export function placeName(n: number, place: Place): string {
  const edge = edgeAt(n, place);
  if (!edge) {
    return `row ${place[0]}, column ${place[1]}`;
  }
  const line = facesColumns(edge.side) ? "column" : "row";
  return `${edge.side} count of ${line} ${edge.index}`;
}

/** Rising numbers, with each run of three or more as its ends: `1 3–6`. */
export function runs(values: number[]): string {
  const parts: string[] = [];
  for (const [index, value] of values.entries()) {
    const continuesRun = values[index - 1] === value - 1;
    if (continuesRun && values[index + 1] === value + 1) {
      continue;
    }
    const endsLongRun = continuesRun && values[index - 2] === value - 2;
    parts.push(endsLongRun ? "–" : " ", String(value));
  }
  return parts.join("").trim();
}

/** Such as `6×6 · hard · sums`. */
export function summary(puzzle: Puzzle, level?: string): string {
  const parts = [
    `${puzzle.n}×${puzzle.n}`,
    level,
    puzzle.parks > 0 && counted(puzzle.parks, "park"),
    puzzle.diagonals && "diagonals",
    puzzle.sums && "sums",
    puzzle.boxes && "boxes",
    puzzle.where.length > 0 && counted(puzzle.where.length, "extra rule"),
  ];
  return parts.filter(Boolean).join(" · ");
}
