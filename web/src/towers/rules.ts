// As much of the rules as it takes to draw a grid and to keep pencil marks. Whether a grid is right
// is always the engine's word.

import { range } from "../range";
import { facesColumns, includesPlace, inCell, isCell, isSamePlace, PARK, UNKNOWN } from "./puzzle";
import type { Edge, Place, Puzzle } from "./puzzle";

export function tallest(puzzle: Puzzle): number {
  return puzzle.n - puzzle.parks;
}

/** The values that may be written in a cell or as a count. */
export function valuesFor(puzzle: Puzzle, place: Place): number[] {
  const height = tallest(puzzle);
  if (isCell(puzzle.n, place)) {
    return [...range(1, height), ...(puzzle.parks > 0 ? [PARK] : [])];
  }
  return puzzle.sums ? range(height, (height * (height + 1)) / 2) : range(1, height);
}

function diagonals(n: number): Place[][] {
  return [range(1, n).map((i) => [i, i]), range(1, n).map((i) => [i, n + 1 - i])];
}

export function isOnDiagonal({ n }: Puzzle, [row, column]: Place): boolean {
  return row === column || row + column === n + 1;
}

/** The row, the column, and any diagonals and box that hold the cell. */
function groupsOf(puzzle: Puzzle, cell: Place): Place[][] {
  const [row, column] = cell;
  const all = range(1, puzzle.n);
  const groups: Place[][] = [all.map((i) => [row, i]), all.map((i) => [i, column])];
  if (puzzle.diagonals) {
    groups.push(...diagonals(puzzle.n).filter((line) => includesPlace(line, cell)));
  }
  if (puzzle.boxes) {
    const [width, height] = puzzle.boxes;
    const top = row - ((row - 1) % height);
    const left = column - ((column - 1) % width);
    const rows = range(top, top + height - 1);
    groups.push(rows.flatMap((r) => range(left, left + width - 1).map((c): Place => [r, c])));
  }
  return groups;
}

/** Whether the other cells of one of the cell's groups already have all there is of a value. */
export function isUsedUp(puzzle: Puzzle, towers: number[][], cell: Place, value: number): boolean {
  const supply = value === PARK ? puzzle.parks : 1;
  const usesIt = (other: Place): boolean =>
    inCell(towers, other) === value && !isSamePlace(other, cell);
  return groupsOf(puzzle, cell).some((group) => group.filter(usesIt).length >= supply);
}

/** The count that a full line shows from an edge. A line with an empty cell shows none. */
export function shownCount(puzzle: Puzzle, towers: number[][], edge: Edge): number | undefined {
  const isColumn = facesColumns(edge.side);
  const line = range(1, puzzle.n).map(
    (i) => inCell(towers, isColumn ? [i, edge.index] : [edge.index, i]) ?? UNKNOWN,
  );
  if (line.includes(UNKNOWN)) {
    return undefined;
  }
  if (edge.side === "bottom" || edge.side === "right") {
    line.reverse();
  }
  let count = 0;
  let highest = 0;
  for (const height of line) {
    if (height > highest) {
      highest = height;
      count += puzzle.sums ? height : 1;
    }
  }
  return count;
}
