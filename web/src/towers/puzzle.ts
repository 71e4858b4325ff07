// A Towers puzzle as the library's JSON has it, and the places in and around its grid.

import * as v from "valibot";
import { range } from "../range";

export const MAX_SIZE = 32;
export const UNKNOWN = 0;
export const PARK = -1;
export const SIDES = ["top", "bottom", "left", "right"] as const;
export type Side = (typeof SIDES)[number];

export const valuesSchema = v.array(v.pipe(v.number(), v.integer(), v.minValue(PARK)));
const sizeSchema = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MAX_SIZE));

const fieldsSchema = v.object({
  n: sizeSchema,
  top: valuesSchema,
  bottom: valuesSchema,
  left: valuesSchema,
  right: valuesSchema,
  grid: v.array(valuesSchema),
  parks: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(MAX_SIZE)), 0),
  diagonals: v.optional(v.boolean(), false),
  sums: v.optional(v.boolean(), false),
  boxes: v.optional(v.tuple([sizeSchema, sizeSchema])),
  where: v.optional(v.array(v.string()), []),
  title: v.optional(v.string()),
});

export type Puzzle = v.InferOutput<typeof fieldsSchema>;
export type Rules = Pick<Puzzle, "parks" | "diagonals" | "sums" | "boxes">;

export const PLAIN_RULES: Rules = { parks: 0, diagonals: false, sums: false };

export const puzzleSchema = v.pipe(
  fieldsSchema,
  v.check(({ n, grid, ...sides }) => {
    return isSquare(grid, n) && SIDES.every((side) => sides[side].length === n);
  }),
);

export function isSquare(rows: unknown[][], n: number): boolean {
  return rows.length === n && rows.every((row) => row.length === n);
}

/** The puzzle in a record, without the record's other fields. */
export function puzzleIn(record: object): Puzzle {
  return v.parse(puzzleSchema, record);
}

/** JSON without the fields that say nothing, which keeps a link short. */
export function puzzleText(puzzle: Puzzle): string {
  const fields = Object.entries(puzzle).filter(([, value]) => [value].flat(2).some(Boolean));
  return JSON.stringify(Object.fromEntries(fields));
}

/** Rows and columns of cells run from 1 to n, as in records. The counts stand at 0 and n + 1. */
export type Place = readonly [row: number, column: number];

export function isSamePlace(a: Place, b: Place): boolean {
  return a[0] === b[0] && a[1] === b[1];
}

export function includesPlace(places: readonly Place[] | undefined, place: Place): boolean {
  return places?.some((other) => isSamePlace(other, place)) ?? false;
}

export function isCell(n: number, place: Place): boolean {
  return place.every((coordinate) => coordinate >= 1 && coordinate <= n);
}

/** Where a count stands. Its index runs from 1. */
export interface Edge {
  side: Side;
  index: number;
}

export function facesColumns(side: Side): boolean {
  return side === "top" || side === "bottom";
}

export function placeOfEdge(n: number, { side, index }: Edge): Place {
  const places: Record<Side, Place> = {
    top: [0, index],
    bottom: [n + 1, index],
    left: [index, 0],
    right: [index, n + 1],
  };
  return places[side];
}

/** A cell or a corner has none. */
export function edgeAt(n: number, place: Place): Edge | undefined {
  for (const side of SIDES) {
    const index = facesColumns(side) ? place[1] : place[0];
    if (index >= 1 && index <= n && isSamePlace(placeOfEdge(n, { side, index }), place)) {
      return { side, index };
    }
  }
  return undefined;
}

export function square<T>(n: number, valueAt: (cell: Place) => T): T[][] {
  return range(1, n).map((row) => range(1, n).map((column) => valueAt([row, column])));
}

export function inCell<T>(rows: T[][] | undefined, [row, column]: Place): T | undefined {
  return rows?.[row - 1]?.[column - 1];
}

export function withCell<T>(rows: T[][], [row, column]: Place, value: T): T[][] {
  return rows.map((values, index) => (index === row - 1 ? values.with(column - 1, value) : values));
}

/** Something for each cell and each count, such as a puzzle's clues or its candidates. */
export type Framed<T> = Record<Side, T[]> & { grid: T[][] };

export function atPlace<T>(framed: Framed<T>, place: Place): T | undefined {
  const edge = edgeAt(framed.grid.length, place);
  return edge ? framed[edge.side][edge.index - 1] : inCell(framed.grid, place);
}

export function withClue(puzzle: Puzzle, place: Place, value: number): Puzzle {
  if (atPlace(puzzle, place) === value) {
    return puzzle;
  }
  const edge = edgeAt(puzzle.n, place);
  if (edge) {
    return { ...puzzle, [edge.side]: puzzle[edge.side].with(edge.index - 1, value) };
  }
  return { ...puzzle, grid: withCell(puzzle.grid, place, value) };
}
