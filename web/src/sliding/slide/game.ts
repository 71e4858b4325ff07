// A board with the moves that its player has made.

import * as v from "valibot";
import type { Engine } from "../../engine/engine";
import { boardSchema, patternSchema, played, type Board } from "../board";
import { goalPattern } from "../goal";

export const gameSchema = v.pipe(
  v.object({ start: boardSchema, goal: patternSchema, moves: v.string() }),
  v.check(({ start, goal, moves }) => {
    return goal.length === start.tiles.length && played(start, moves) !== undefined;
  }),
);
export type Game = v.InferOutput<typeof gameSchema>;

export async function newGame(start: Board, engine: Engine): Promise<Game> {
  return { start, goal: await goalPattern(start, engine), moves: "" };
}

export function currentBoard({ start, moves }: Game): Board {
  return played(start, moves) ?? start;
}

/** Moves that cannot be made change nothing. */
export function withMoves(game: Game, moves: string): Game {
  if (moves === "" || !played(currentBoard(game), moves)) {
    return game;
  }
  return { ...game, moves: game.moves + moves };
}
