// A trace at one step: which nodes there are, how each stands, and where it is drawn.

import type { Trace, TreeNode } from "./trace";

export type Standing = "waiting" | "expanded" | "current" | "dropped" | "solution";

export interface PlacedNode {
  node: TreeNode;
  standing: Standing;
  /** In widths of a node. */
  x: number;
  depth: number;
  parent: PlacedNode | undefined;
}

export interface Moment {
  /** The step, which stays at the last one once the trace is over. */
  step: number;
  isAtGoal: boolean;
  /** From 1. Only IDA* has more than one. */
  iteration: number;
  /** Each node comes before its children. */
  nodes: PlacedNode[];
  /** In the order in which the search would take them. */
  frontier: TreeNode[];
}

function standingOf(node: TreeNode, step: number, isAtGoal: boolean): Standing {
  if (isAtGoal && node.isOnSolution) {
    return "solution";
  }
  if (node.pickedAt !== undefined && node.pickedAt <= step) {
    return node.pickedAt === step ? "current" : "expanded";
  }
  return node.droppedAt !== undefined && node.droppedAt <= step ? "dropped" : "waiting";
}

export function momentAt(trace: Trace, wantedStep: number): Moment {
  const step = Math.min(wantedStep, trace.picked.length);
  const isAtGoal = trace.solution !== undefined && step === trace.picked.length;
  const roots = trace.roots.filter((root) => root.generatedAt <= step);

  // The leaves stand side by side, and each other node stands above the middle of its children.
  const nodes: PlacedNode[] = [];
  let leaves = 0;
  function place(node: TreeNode, parent: PlacedNode | undefined): number {
    const standing = standingOf(node, step, isAtGoal);
    const placed = { node, standing, x: 0, depth: parent ? parent.depth + 1 : 0, parent };
    nodes.push(placed);
    const children = node.children.filter((child) => child.generatedAt <= step);
    const xs = children.map((child) => place(child, placed));
    placed.x = xs.length > 0 ? (Math.min(...xs) + Math.max(...xs)) / 2 : leaves++;
    return placed.x;
  }
  const root = roots.at(-1);
  if (root) {
    place(root, undefined);
  }

  const waiting = nodes.filter(({ standing }) => standing === "waiting").map(({ node }) => node);
  return { step, isAtGoal, iteration: roots.length, nodes, frontier: inOrder(trace, waiting) };
}

/** The nodes are given from left to right, which is the order of IDA*'s stack. */
function inOrder({ search }: Trace, waiting: TreeNode[]): TreeNode[] {
  if (search === "idastar") {
    return waiting;
  }
  // The trace shows how the search breaks its ties.
  const turn = (node: TreeNode): number => node.pickedAt ?? Number.MAX_SAFE_INTEGER;
  return waiting.toSorted((a, b) => a.f - b.f || turn(a) - turn(b) || a.id - b.id);
}
