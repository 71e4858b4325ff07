// What the engine says of a half-set puzzle. The quickest questions are asked first.

import type { Engine } from "../../engine/engine";
import { isUnknown, Refusal } from "../../engine/records";
import type { Look } from "../Grid";
import { atPlace, includesPlace, UNKNOWN } from "../puzzle";
import type { Framed, Place, Puzzle } from "../puzzle";
import { placeOfClue, request } from "../records";
import type { Ambiguous, Analysed, Clue, Counted, Graded } from "../records";
import type { Impossible, Minimized, Unique } from "../records";

export type TowersEngine = "auto" | "native" | "sat";

/** How long a count takes before the setter is asked whether it should go on. */
const COUNTING_SECONDS = 2;

/** A count that is not exact is a lower bound. `countless` is past the library's 128 bits. */
export type Count = { solutions: bigint; isExact: boolean } | "countless";

/** The optional fields arrive one by one. */
export interface Analysis {
  uniqueness: Impossible | Unique | Ambiguous;
  candidates?: Framed<number[]>;
  count?: Count;
  grade?: Graded;
  /** With the clues that could each go on their own. */
  minimized?: Minimized;
}

export interface Question {
  input: Puzzle;
  engine: TowersEngine;
}

export async function count(question: Question, engine: Engine, seconds?: number): Promise<Count> {
  let record;
  try {
    record = await engine.attempt<Counted>(request("count", question), seconds);
  } catch (error) {
    if (error instanceof Refusal && error.message.includes("2^128")) {
      return "countless";
    }
    throw error;
  }
  if (isUnknown(record)) {
    // JSON rounds a number that is larger than this, perhaps upwards.
    const found = Math.min(record.at_least ?? 0, Number.MAX_SAFE_INTEGER);
    return { solutions: BigInt(found), isExact: false };
  }
  return { solutions: BigInt(record.count_text), isExact: true };
}

export async function analyse(
  question: Question,
  engine: Engine,
  show: (analysis: Analysis) => void,
): Promise<Analysis> {
  let analysis: Analysis = {
    uniqueness: await engine.ask(request("unique", { ...question, why: true })),
  };
  function add(finding: Partial<Analysis>): void {
    analysis = { ...analysis, ...finding };
    show(analysis);
  }
  show(analysis);

  if (analysis.uniqueness.status === "impossible") {
    return analysis;
  }
  add({ candidates: (await engine.ask<Analysed>(request("candidates", question))).candidates });
  if (analysis.uniqueness.status === "ambiguous") {
    add({ count: await count(question, engine, COUNTING_SECONDS) });
  } else {
    // No technique reasons about constraints, so a puzzle with some has no grade.
    if (question.input.where.length === 0) {
      add({ grade: await engine.ask(request("grade", { input: question.input })) });
    }
    add({ minimized: await engine.ask(request("minimize", { ...question, redundant: true })) });
  }
  return analysis;
}

/** The values that a place has in some solution, as far as they are known. */
export function candidatesAt(analysis: Analysis | undefined, place: Place): number[] | undefined {
  return analysis?.candidates && atPlace(analysis.candidates, place);
}

export function lookAt(puzzle: Puzzle, analysis: Analysis | undefined, place: Place): Look {
  if (atPlace(puzzle, place) === UNKNOWN) {
    const marks = candidatesAt(analysis, place);
    return marks?.length === 1 ? { value: marks[0] } : { marks };
  }
  const isAmong = (clues: Clue[] = []): boolean =>
    includesPlace(
      clues.map((clue) => placeOfClue(puzzle.n, clue)),
      place,
    );
  if (analysis?.uniqueness.status === "impossible" && isAmong(analysis.uniqueness.conflict)) {
    return { tone: "wrong" };
  }
  return isAmong(analysis?.minimized?.redundant) ? { tone: "spare" } : {};
}
