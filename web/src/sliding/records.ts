// The library's records about the N-puzzle, with the fields that the page uses.

import type { Request } from "../engine/protocol";
import { Refusal, type BaseRecord } from "../engine/records";
import type { Pattern } from "./board";

export function request(command: string, options: object = {}): Request {
  return { puzzle: "npuzzle", command, ...options };
}

export interface Solved extends BaseRecord {
  status: "solved";
  moves: string;
  length: number;
  optimal: boolean;
  expanded?: number;
}

export interface Impossible extends BaseRecord {
  status: "impossible";
  reason?: string;
  hint?: string;
}

export function unsolvable({ reason, hint }: Impossible): Refusal {
  const message = `this board cannot reach its goal${reason ? `: ${reason}` : ""}`;
  return new Refusal({ message, hint });
}

export interface Analysed extends BaseRecord {
  status: "valid";
  optimum: number;
  /** The numbers of moves, from 1. */
  wasted: number[];
}

export interface Evaluation {
  tiles: Pattern;
  g: number;
  h: number;
  f: number;
}

export interface Expanded extends BaseRecord, Evaluation {
  status: "expanded";
  parent: number | null;
  children: (Evaluation & { move: string })[];
}

export interface Evaluated extends BaseRecord {
  status: "evaluated";
  values: Record<string, number>;
}
