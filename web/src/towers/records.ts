// The library's records about Towers, with the fields that the page uses.

import type { Request } from "../engine/protocol";
import type { BaseRecord } from "../engine/records";
import { placeOfEdge, type Edge, type Framed, type Place } from "./puzzle";

export function request(command: string, options: object = {}): Request {
  return { puzzle: "towers", command, ...options };
}

export type Level = "easy" | "hard" | "extreme" | "unreasonable";

export type Clue = (Edge & { count: number }) | { row: number; column: number; height: number };

export function placeOfClue(n: number, clue: Clue): Place {
  return "side" in clue ? placeOfEdge(n, clue) : [clue.row, clue.column];
}

export function valueOfClue(clue: Clue): number {
  return "side" in clue ? clue.count : clue.height;
}

export type CellValue = [row: number, column: number, height: number];

export interface Step {
  rule: string;
  level: Level;
  text: string;
  placed: CellValue[];
  removed: CellValue[];
  cells: Place[];
  counts: Edge[];
  hardest?: true;
  trial?: Step[];
  candidates?: number[][][];
}

interface Mistakes {
  mistakes: Place[];
  reasons: string[];
}

export interface Generated extends BaseRecord {
  status: "generated";
  level: Level;
}

export interface Impossible extends BaseRecord {
  status: "impossible";
  reason?: string;
  conflict?: Clue[];
  conflict_where?: string[];
}

export interface Hint extends BaseRecord, Mistakes {
  status: "hint" | "mistake" | "solved";
  steps: Step[];
}

export interface Checked extends BaseRecord, Partial<Mistakes> {
  status: "valid" | "invalid";
  standing: "solved" | "right-so-far" | "wrong" | "unknown";
  broken_rules?: string[];
}

export interface Explained extends BaseRecord {
  status: "explained";
  steps: Step[];
  /** Two solutions, if there are several. */
  grids?: number[][][];
}

export interface Unique extends BaseRecord {
  status: "unique";
  grids: [number[][]];
}

export interface Ambiguous extends BaseRecord {
  status: "ambiguous";
  grids: [number[][], number[][]];
  suggestion?: Clue;
  makes_unique?: true;
}

export interface Analysed extends BaseRecord {
  status: "analysed";
  candidates: Framed<number[]>;
}

export interface Counted extends BaseRecord {
  status: "counted";
  count_text: string;
}

export interface Graded extends BaseRecord {
  status: "graded";
  level: Level;
  score: number;
  uses: Record<string, number>;
}

export interface Minimized extends BaseRecord {
  status: "minimized";
  redundant?: Clue[];
}
