// A sliding board as the library's JSON has it, and what a move does to it.

import * as v from "valibot";

export const BLANK = 0;
export const MAX_SIDE = 256;

const tileSchema = v.pipe(v.number(), v.integer(), v.minValue(0));
const sideSchema = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MAX_SIDE));

/** Tiles row by row, with `null` where a partial goal does not care. */
export const patternSchema = v.array(v.nullable(tileSchema));
export type Pattern = v.InferOutput<typeof patternSchema>;

export const boardSchema = v.pipe(
  v.object({
    width: sideSchema,
    height: sideSchema,
    tiles: v.array(tileSchema),
    goal: v.union([v.string(), patternSchema]),
  }),
  v.check(({ width, height, tiles }) => {
    const cells = width * height;
    return tiles.length === cells && new Set(tiles.filter((tile) => tile < cells)).size === cells;
  }),
);
export type Board = v.InferOutput<typeof boardSchema>;

/** The board in a record, without the record's other fields. */
export function boardIn(record: object): Board {
  return v.parse(boardSchema, record);
}

/** A move is named after the way that its tile slides. */
export const MOVES = {
  U: { name: "up", arrow: "↑", key: "ArrowUp", rows: -1, columns: 0 },
  D: { name: "down", arrow: "↓", key: "ArrowDown", rows: 1, columns: 0 },
  L: { name: "left", arrow: "←", key: "ArrowLeft", rows: 0, columns: -1 },
  R: { name: "right", arrow: "→", key: "ArrowRight", rows: 0, columns: 1 },
};
export type Move = keyof typeof MOVES;
export const ALL_MOVES = Object.keys(MOVES) as Move[];

export function moveAt(moves: string, index: number): Move | undefined {
  return ALL_MOVES.find((move) => move === moves[index]);
}

/** The cell whose tile the move slides into the blank's cell, unless that is off the board. */
export function sourceOf(board: Board, blank: number, move: Move): number | undefined {
  const row = Math.floor(blank / board.width) - MOVES[move].rows;
  const column = (blank % board.width) - MOVES[move].columns;
  const isOnBoard = row >= 0 && row < board.height && column >= 0 && column < board.width;
  return isOnBoard ? row * board.width + column : undefined;
}

/** The board after the moves, if they can all be made. */
export function played(board: Board, moves: string): Board | undefined {
  const tiles = [...board.tiles];
  let blank = tiles.indexOf(BLANK);
  for (let index = 0; index < moves.length; index++) {
    const move = moveAt(moves, index);
    const source = move && sourceOf(board, blank, move);
    if (source === undefined) {
      return undefined;
    }
    tiles[blank] = tiles[source] ?? BLANK;
    tiles[source] = BLANK;
    blank = source;
  }
  return { ...board, tiles };
}

/** The moves that push a cell's tile towards the blank. There are none unless the two are in line. */
export function pushing(board: Board, cell: number): string {
  const blank = board.tiles.indexOf(BLANK);
  const down = Math.floor(blank / board.width) - Math.floor(cell / board.width);
  const right = (blank % board.width) - (cell % board.width);
  if (down === 0) {
    return (right > 0 ? "R" : "L").repeat(Math.abs(right));
  }
  return right === 0 ? (down > 0 ? "D" : "U").repeat(Math.abs(down)) : "";
}

export function matches(tiles: number[], pattern: Pattern): boolean {
  return pattern.every((wanted, cell) => wanted === null || wanted === tiles[cell]);
}

export function rowsOf<T>(cells: T[], width: number): T[][] {
  const rows = [];
  for (let start = 0; start < cells.length; start += width) {
    rows.push(cells.slice(start, start + width));
  }
  return rows;
}

/** For screen readers. */
export function inWords(tiles: Pattern, width: number): string {
  const names = tiles.map((tile) => (tile === BLANK ? "blank" : (tile ?? "any")));
  const rows = rowsOf(names, width).map((row) => row.join(" "));
  return rows.join("; ");
}
