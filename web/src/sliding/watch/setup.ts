// What is watched: a board, a search, and one heuristic or two.

import * as v from "valibot";
import { Refusal } from "../../engine/records";
import type { LinkFields } from "../../state/link";
import { boardSchema, type Board } from "../board";

export const LONGEST_SIDE = 5;

export const SEARCHES = {
  astar: { name: "A*", rule: "expands the board with the least f = g + h" },
  idastar: { name: "IDA*", rule: "goes depth first while f = g + h is within a rising bound" },
  weighted: { name: "Weighted A* (w = 2)", rule: "expands the board with the least f = g + 2h" },
  greedy: { name: "Greedy", rule: "expands the board with the least f = h" },
  bfs: { name: "Breadth first", rule: "expands the oldest board, and takes no heuristic" },
  "astar-path": {
    name: "A* with path checking",
    rule: "is A* that compares a board only with its ancestors",
  },
};
export type Search = keyof typeof SEARCHES;
export const ALL_SEARCHES = Object.keys(SEARCHES) as Search[];

export const HEURISTICS = {
  zero: "Zero",
  misplaced: "Misplaced tiles",
  gaschnig: "Gaschnig",
  manhattan: "Manhattan distance",
  conflict: "Linear conflict",
  pdb: "Pattern database",
  inversions: "Inversions",
};
export type Heuristic = keyof typeof HEURISTICS;
export const ALL_HEURISTICS = Object.keys(HEURISTICS) as Heuristic[];

function isSmall({ width, height }: Board): boolean {
  return Math.max(width, height) <= LONGEST_SIDE;
}

const choicesSchema = v.object({
  search: v.optional(v.picklist(ALL_SEARCHES), "astar"),
  heuristic: v.optional(v.picklist(ALL_HEURISTICS), "manhattan"),
  /** A second heuristic, whose search is shown beside the first. */
  beside: v.optional(v.picklist(ALL_HEURISTICS)),
});

export const setupSchema = v.object({
  board: v.pipe(boardSchema, v.check(isSmall)),
  ...choicesSchema.entries,
});
export type Setup = v.InferOutput<typeof setupSchema>;

/** The board with the choices of another setup or of a link. */
export function setupFor(board: Board, choices: object): Setup {
  if (!isSmall(board)) {
    const message = `a search is watched on boards of up to ${LONGEST_SIDE}×${LONGEST_SIDE}`;
    throw new Refusal({ message, hint: "“Slide” takes any size" });
  }
  const chosen = v.safeParse(choicesSchema, choices);
  if (!chosen.success) {
    const [issue] = chosen.issues;
    throw new Refusal({ message: `there is no search or heuristic called ${issue.received}` });
  }
  return { board, ...chosen.output };
}

export function linkOf({ board, search, heuristic, beside }: Setup): LinkFields {
  return { puzzle: JSON.stringify(board), search, heuristic, ...(beside && { beside }) };
}

/** The options of `solve`. */
export function searchOptions(board: Board, search: Search, heuristic: Heuristic): object {
  if (search === "bfs") {
    return { input: board, engine: search };
  }
  const engine = search === "weighted" ? { engine: "astar", weight: 2 } : { engine: search };
  return { input: board, heuristic, ...engine };
}

/** The options of `compare`, which runs the textbook IDA* where `solve` would run a tuned one. */
export function compareOptions(board: Board, search: Search, heuristic: Heuristic): object {
  const engines =
    search === "weighted" ? { engines: ["astar"], weights: [2] } : { engines: [search] };
  return { input: board, heuristics: [heuristic], ...engines };
}
