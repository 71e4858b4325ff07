// A search's trace, as a tree whose every node knows the steps at which things happen to it.
//
// At step 0 only the start is there. Step k shows the k-th expansion, and if the search has ended,
// one more step shows the goal being picked. Each iteration of IDA* is a tree of its own.

import type { Engine } from "../../engine/engine";
import { isError, isUnknown, Refusal, whyUnknown, type Unknown } from "../../engine/records";
import type { Board } from "../board";
import { request, unsolvable } from "../records";
import type { Evaluation, Expanded, Impossible, Solved } from "../records";
import { searchOptions, type Heuristic, type Search } from "./setup";

export const MOST_EXPANSIONS = 300;

export interface TreeNode extends Evaluation {
  id: number;
  move: string;
  children: TreeNode[];
  generatedAt: number;
  /** The step at which the search takes it from the frontier, to expand it or as the goal. */
  pickedAt?: number;
  /** The step from which it has left the frontier without being picked. */
  droppedAt?: number;
  isOnSolution?: boolean;
}

export interface Trace {
  search: Search;
  roots: TreeNode[];
  /** The node of step k is at k - 1. */
  picked: TreeNode[];
  /** Unless the search is longer than what is shown. */
  solution?: Solved;
}

export async function trace(
  board: Board,
  search: Search,
  heuristic: Heuristic,
  engine: Engine,
): Promise<Trace> {
  const records = await engine.list<Expanded | Solved | Impossible | Unknown>(
    request("solve", { ...searchOptions(board, search, heuristic), trace: true }),
    { records: MOST_EXPANSIONS + 1 },
  );
  const builder = new TreeBuilder(search);
  for (const record of records) {
    if (isError(record)) {
      throw new Refusal(record);
    } else if (isUnknown(record)) {
      throw new Refusal(whyUnknown(record));
    } else if (record.status === "impossible") {
      throw unsolvable(record);
    } else if (record.status === "solved") {
      builder.finish(record, board);
    } else if (builder.trace.picked.length < MOST_EXPANSIONS) {
      builder.expand(record);
    }
  }
  return builder.trace;
}

function hasTiles(node: Evaluation, other: Evaluation): boolean {
  return node.tiles.every((tile, cell) => tile === other.tiles[cell]);
}

class TreeBuilder {
  readonly trace: Trace;
  /** The frontier. For IDA* it is the stack, with its top last. */
  private waiting: TreeNode[] = [];
  private nodes = 0;

  constructor(search: Search) {
    this.trace = { search, roots: [], picked: [] };
  }

  expand(record: Expanded): void {
    const parent = record.parent === null ? undefined : this.trace.picked[record.parent];
    const node = parent?.children.find((child) => hasTiles(child, record)) ?? this.addRoot(record);
    const step = this.pick(node);
    node.children = record.children.map((child) => this.newNode(child, child.move, step));

    const { search } = this.trace;
    if (search === "idastar") {
      this.waiting.push(...node.children.toReversed());
      return;
    }
    if (search !== "astar-path") {
      // A board that joins the frontier again has been reached more cheaply.
      const isOutdone = (old: TreeNode): boolean => node.children.some((it) => hasTiles(it, old));
      this.drop(this.waiting.filter(isOutdone), step);
    }
    this.waiting.push(...node.children);
  }

  finish(solution: Solved, board: Board): void {
    const atGoal = { tiles: board.tiles, g: 0, h: 0, f: 0 };
    let node = this.trace.roots.at(-1) ?? this.addRoot(atGoal);
    for (const move of solution.moves) {
      node.isOnSolution = true;
      node = node.children.find((child) => child.move === move) ?? node;
    }
    node.isOnSolution = true;
    this.pick(node);
    this.trace.solution = solution;
  }

  private newNode({ tiles, g, h, f }: Evaluation, move: string, step: number): TreeNode {
    return { id: this.nodes++, tiles, g, h, f, move, children: [], generatedAt: step };
  }

  private addRoot(start: Evaluation): TreeNode {
    const { roots, picked } = this.trace;
    const root = this.newNode(start, "", roots.length === 0 ? 0 : picked.length + 1);
    roots.push(root);
    this.waiting = [root];
    return root;
  }

  /** Gives the step's number. */
  private pick(node: TreeNode): number {
    const step = this.trace.picked.push(node);
    node.pickedAt = step;
    if (this.trace.search === "idastar") {
      // What lay above it on the stack was past the bound, or went round in a circle.
      this.drop(this.waiting.slice(this.waiting.indexOf(node) + 1), step);
    }
    this.waiting = this.waiting.filter((other) => other !== node);
    return step;
  }

  private drop(nodes: TreeNode[], step: number): void {
    for (const node of nodes) {
      node.droppedAt = step;
    }
    this.waiting = this.waiting.filter((node) => node.droppedAt === undefined);
  }
}
