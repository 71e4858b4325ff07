// Goals: choosing one, and learning what it looks like.

import type { Engine } from "../engine/engine";
import { boardIn, type Board, type Pattern } from "./board";
import { request } from "./records";

export const NAMED_GOALS = [
  ["blank-last", "In order, blank last"],
  ["blank-first", "In order, blank first"],
  ["snail", "Snail: a spiral"],
  ["first-row", "Only the first row"],
  ["fringe", "Only the first row and column"],
] as const;

export function goalName({ goal }: Board): string {
  const words = NAMED_GOALS.find(([name]) => name === goal)?.[1] ?? "A goal of its own";
  return words.toLowerCase();
}

export async function goalPattern(board: Board, engine: Engine): Promise<Pattern> {
  const { width, height, goal } = board;
  if (typeof goal !== "string") {
    return goal;
  }
  // A walk of no moves ends on a solved board. Under a partial goal, the rest of that is arbitrary.
  const solved = await engine.ask(request("generate", { size: [width, height], goal, walk: 0 }));
  return boardIn(solved).tiles.map((tile, cell) => {
    const [isInFirstRow, isInFirstColumn] = [cell < width, cell % width === 0];
    const isFree =
      (goal === "first-row" && !isInFirstRow) ||
      (goal === "fringe" && !isInFirstRow && !isInFirstColumn);
    return isFree ? null : tile;
  });
}
