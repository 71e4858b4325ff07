// A puzzle with what its player has written, and the ways to write.

import * as v from "valibot";
import { atPlace, inCell, isSquare, puzzleIn, puzzleSchema } from "../puzzle";
import { square, UNKNOWN, valuesSchema, withCell, type Place } from "../puzzle";
import { isUsedUp, valuesFor } from "../rules";

/** The fields that a record has for these, where it has them. */
const playSchema = v.object({
  entries: v.array(valuesSchema),
  marks: v.array(v.array(valuesSchema)),
  level: v.optional(v.picklist(["easy", "hard", "extreme", "unreasonable"])),
});

export const gameSchema = v.pipe(
  v.object({ puzzle: puzzleSchema, ...playSchema.entries }),
  v.check(({ puzzle, entries, marks }) => isSquare(entries, puzzle.n) && isSquare(marks, puzzle.n)),
);

export type Game = v.InferOutput<typeof gameSchema>;

/** The game in a record, which may hold entries and marks from a saved game. */
export function gameIn(record: object): Game {
  const puzzle = puzzleIn(record);
  const unwritten = { entries: square(puzzle.n, () => UNKNOWN), marks: square(puzzle.n, () => []) };
  return { puzzle, ...v.parse(playSchema, { ...unwritten, ...record }) };
}

/** The game as a request's input. */
export function gameInput({ puzzle, entries, marks }: Game): object {
  return { ...puzzle, entries, marks };
}

/** The givens and the entries. */
export function towersOf({ puzzle, entries }: Game): number[][] {
  return square(
    puzzle.n,
    (cell) => inCell(puzzle.grid, cell) || (inCell(entries, cell) ?? UNKNOWN),
  );
}

export function emptyCells(game: Game): number {
  const towers = towersOf(game).flat();
  return towers.filter((tower) => tower === UNKNOWN).length;
}

function isGiven(game: Game, cell: Place): boolean {
  return atPlace(game.puzzle, cell) !== UNKNOWN;
}

function marksAt(game: Game, cell: Place): number[] {
  return inCell(game.marks, cell) ?? [];
}

/** With `tidies`, the marks that the new tower rules out are removed. */
export function enter(game: Game, cell: Place, value: number, tidies: boolean): Game {
  if (isGiven(game, cell) || inCell(game.entries, cell) === value) {
    return game;
  }
  const entered = { ...game, entries: withCell(game.entries, cell, value) };
  if (!tidies) {
    return entered;
  }
  const [before, after] = [towersOf(game), towersOf(entered)];
  const marks = square(game.puzzle.n, (other) => {
    const isNowRuledOut = (mark: number): boolean =>
      mark === value &&
      isUsedUp(game.puzzle, after, other, mark) &&
      !isUsedUp(game.puzzle, before, other, mark);
    return marksAt(game, other).filter((mark) => !isNowRuledOut(mark));
  });
  return { ...entered, marks };
}

/** Removes the cell's entry, or if it has none, its marks. */
export function erase(game: Game, cell: Place): Game {
  if (inCell(game.entries, cell) !== UNKNOWN) {
    return enter(game, cell, UNKNOWN, false);
  }
  if (marksAt(game, cell).length === 0) {
    return game;
  }
  return { ...game, marks: withCell(game.marks, cell, []) };
}

export function toggleMark(game: Game, cell: Place, value: number): Game {
  if (inCell(towersOf(game), cell) !== UNKNOWN) {
    return game;
  }
  const old = marksAt(game, cell);
  const marks = valuesFor(game.puzzle, cell).filter(
    (mark) => old.includes(mark) !== (mark === value),
  );
  return { ...game, marks: withCell(game.marks, cell, marks) };
}

/** Marks each empty cell with what the towers leave it. What the player has ruled out stays out. */
export function fillMarks(game: Game): Game {
  const towers = towersOf(game);
  const marks = square(game.puzzle.n, (cell) => {
    const old = marksAt(game, cell);
    if (inCell(towers, cell) !== UNKNOWN) {
      return old;
    }
    const values = old.length > 0 ? old : valuesFor(game.puzzle, cell);
    return values.filter((value) => !isUsedUp(game.puzzle, towers, cell, value));
  });
  return { ...game, marks };
}

export function clearMarks(game: Game): Game {
  return { ...game, marks: square(game.puzzle.n, () => []) };
}

export function restart(game: Game): Game {
  return { ...clearMarks(game), entries: square(game.puzzle.n, () => UNKNOWN) };
}
