// What a player can ask the engine, and its answers as the page tells them.

import type { Engine } from "../../engine/engine";
import { isUnknown } from "../../engine/records";
import { counted } from "../../ui/words";
import type { Board } from "../board";
import { request, unsolvable, type Analysed, type Impossible, type Solved } from "../records";
import { currentBoard, type Game } from "./game";

/** Up to the 15-puzzle the best move is always worth the wait. Above it, proof may take hours. */
export const MOST_CELLS_SOLVED_SOON = 16;
const SECONDS_FOR_A_MOVE = 3;
const SECONDS_FOR_A_QUICK_SOLUTION = 1;
/** Above this, the one narrow search that needs no timeout takes about that second itself. */
const MOST_CELLS_TIMED = 100;

export interface NextMove {
  kind: "move";
  solution: Pick<Solved, "moves" | "optimal">;
}

export interface Replay {
  kind: "replay";
  title: string;
  text: string;
  /** How many of the game's moves come before the replay. */
  after: number;
  moves: string;
  /** The numbers of moves, from 1. Only a review has them. */
  wasted?: number[];
}

export type Advice = NextMove | Replay;

function required(record: Solved | Impossible): Solved {
  if (record.status === "impossible") {
    throw unsolvable(record);
  }
  return record;
}

/** Fails if the board cannot reach its goal, which the engine tells before it starts to search. */
export async function requireSolvable(board: Board, engine: Engine): Promise<void> {
  const question = request("solve", { input: board, engine: "quick" });
  const record = await engine.attempt<Solved | Impossible>(question, 0);
  if (record.status === "impossible") {
    throw unsolvable(record);
  }
}

async function shortest(board: Board, engine: Engine): Promise<Solved> {
  return required(await engine.ask(request("solve", { input: board })));
}

async function quick(board: Board, engine: Engine): Promise<Solved> {
  const question = request("solve", { input: board, engine: "quick" });
  const isTimed = board.tiles.length <= MOST_CELLS_TIMED;
  return required(await engine.ask(question, isTimed ? SECONDS_FOR_A_QUICK_SOLUTION : undefined));
}

export async function nextMove(game: Game, engine: Engine): Promise<Advice> {
  const board = currentBoard(game);
  if (board.tiles.length <= MOST_CELLS_SOLVED_SOON) {
    return { kind: "move", solution: await shortest(board, engine) };
  }
  const question = request("solve", { input: board });
  const record = await engine.attempt<Solved | Impossible>(question, SECONDS_FOR_A_MOVE);
  if (!isUnknown(record)) {
    return { kind: "move", solution: required(record) };
  }
  const moves = record.best ?? (await quick(board, engine)).moves;
  return { kind: "move", solution: { moves, optimal: false } };
}

function replayOf(game: Game, { moves, optimal }: Solved): Replay {
  return {
    kind: "replay",
    title: `A solution in ${counted(moves.length, "move")}`,
    text: optimal ? "No solution is shorter." : "There may be a shorter one.",
    after: game.moves.length,
    moves,
  };
}

export async function shortestSolution(game: Game, engine: Engine): Promise<Advice> {
  return replayOf(game, await shortest(currentBoard(game), engine));
}

export async function quickSolution(game: Game, engine: Engine): Promise<Advice> {
  return replayOf(game, await quick(currentBoard(game), engine));
}

export async function review(game: Game, engine: Engine): Promise<Advice> {
  // Only a whole solution can be analysed, so the game is finished in a way that wastes nothing.
  const rest = await shortest(currentBoard(game), engine);
  const { optimum, wasted } = await engine.ask<Analysed>(
    request("check", { input: game.start, moves: game.moves + rest.moves, analyse: true }),
  );
  const made = `You have made ${counted(game.moves.length, "move")}`;
  const needed = rest.length > 0 ? `, and need ${rest.length} more` : "";
  return {
    kind: "replay",
    title: wasted.length > 0 ? counted(wasted.length, "wasted move") : "No wasted move",
    text: `${made}${needed}. The shortest solution has ${optimum}.`,
    after: 0,
    moves: game.moves,
    wasted,
  };
}
