// How the grid looks during play, under a hint, and along a solving path.

import type { Look } from "../Grid";
import { atPlace, edgeAt, includesPlace, inCell, isCell, isSamePlace } from "../puzzle";
import { placeOfEdge, UNKNOWN, withCell, type Place, type Puzzle } from "../puzzle";
import type { CellValue, Step } from "../records";
import { isUsedUp, shownCount } from "../rules";
import type { Advice } from "./advice";
import { towersOf, type Game } from "./game";

type Looks = (place: Place) => Look;

/** A finished count is greyed. A repeated tower is red, and so is the count of a wrong line. */
function toneOf(puzzle: Puzzle, towers: number[][], place: Place): Look["tone"] {
  const edge = edgeAt(puzzle.n, place);
  if (!edge) {
    const tower = inCell(towers, place) ?? UNKNOWN;
    return tower !== UNKNOWN && isUsedUp(puzzle, towers, place, tower) ? "wrong" : undefined;
  }
  const count = atPlace(puzzle, place);
  const shown = shownCount(puzzle, towers, edge);
  if (count === UNKNOWN || shown === undefined) {
    return undefined;
  }
  return shown === count ? "met" : "wrong";
}

function gameLooks(game: Game): Looks {
  const towers = towersOf(game);
  return (place) => ({
    value: inCell(game.entries, place),
    marks: inCell(game.marks, place),
    tone: toneOf(game.puzzle, towers, place),
  });
}

function withMistakes(looks: Looks, wrong: Place[]): Looks {
  return (place) =>
    includesPlace(wrong, place) ? { ...looks(place), tone: "wrong", isNamed: true } : looks(place);
}

function valuesAt(values: CellValue[], place: Place): number[] {
  const here = values.filter(([row, column]) => isSamePlace([row, column], place));
  return here.map(([, , height]) => height);
}

/** Lights up what the step speaks of, and crosses out the marks that it removes. */
function withStep(looks: Looks, n: number, step: Step): Looks {
  const counts = step.counts.map((edge) => placeOfEdge(n, edge));
  return (place) => {
    const struck = valuesAt(step.removed, place);
    if (struck.length > 0 || valuesAt(step.placed, place).length > 0) {
      return { ...looks(place), struck, tone: "target", isNamed: true };
    }
    if (includesPlace(step.cells, place) || includesPlace(counts, place)) {
      return { ...looks(place), tone: "lit", isNamed: isCell(n, place) };
    }
    return looks(place);
  };
}

/** The grid once `done` steps are taken, with the last of them lit. */
function pathLooks(puzzle: Puzzle, steps: Step[], done: number): Looks {
  let towers = puzzle.grid;
  for (const [row, column, height] of steps.slice(0, done).flatMap((step) => step.placed)) {
    towers = withCell(towers, [row, column], height);
  }
  const step = done > 0 ? steps[done - 1] : undefined;
  const looks: Looks = (place) => ({
    value: inCell(towers, place),
    marks: inCell(step?.candidates, place),
    tone: toneOf(puzzle, towers, place),
  });
  return step ? withStep(looks, puzzle.n, step) : looks;
}

/** `position` is as in `AdviceCard`. */
export function looksOf(game: Game, advice: Advice | undefined, position: number): Looks {
  if (advice?.kind === "path") {
    return pathLooks(game.puzzle, advice.steps, position);
  }
  const looks = gameLooks(game);
  if (advice?.kind === "verdict") {
    return withMistakes(looks, advice.wrong);
  }
  const step = advice?.steps[position];
  return step ? withStep(looks, game.puzzle.n, step) : looks;
}
