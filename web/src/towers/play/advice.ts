// What a player can ask the engine, and its answers as the page tells them.

import type { Engine } from "../../engine/engine";
import { counted } from "../../ui/words";
import type { Place } from "../puzzle";
import { placeOfClue, request } from "../records";
import type { Checked, Explained, Hint, Impossible, Step } from "../records";
import { emptyCells, gameInput, type Game } from "./game";

/** On a larger grid the candidates of every step would take many megabytes, and be too small. */
const LARGEST_GRID_WITH_CANDIDATES = 12;

export interface Verdict {
  kind: "verdict";
  tone: "good" | "warning" | "bad";
  title: string;
  reasons: string[];
  wrong: Place[];
  isSolved?: true;
}

export type Advice =
  | Verdict
  | { kind: "hint"; steps: Step[] }
  | { kind: "path"; steps: Step[]; hasOtherSolutions: boolean };

function verdict(tone: Verdict["tone"], title: string, ...reasons: string[]): Verdict {
  return { kind: "verdict", tone, title, reasons, wrong: [] };
}

function solved(): Verdict {
  return { ...verdict("good", "Solved!", "Every rule and every count is met."), isSolved: true };
}

function mistaken(reasons: string[], wrong: Place[]): Verdict {
  return { ...verdict("bad", "Something is wrong", ...reasons), wrong };
}

function unsolvable(game: Game, { conflict = [] }: Impossible): Verdict {
  const wrong = conflict.map((clue) => placeOfClue(game.puzzle.n, clue));
  return { ...verdict("bad", "This puzzle has no solution", "Its clues conflict."), wrong };
}

export async function check(game: Game, engine: Engine): Promise<Advice> {
  const record = await engine.ask<Checked>(request("check", { input: gameInput(game) }));
  const { standing, mistakes = [], reasons = [], broken_rules = [] } = record;
  switch (standing) {
    case "solved":
      return solved();
    case "right-so-far":
      return verdict("good", "Right so far", `${counted(emptyCells(game), "cell")} to go.`);
    case "unknown":
      return verdict("warning", "No rule is broken", "It took too long to tell more than that.");
    case "wrong":
      if (reasons.length === 0 && broken_rules.length === 0) {
        return verdict("bad", "This puzzle has no solution", "Its clues conflict.");
      }
      return mistaken(reasons.length > 0 ? reasons : broken_rules, mistakes);
  }
}

export async function hint(game: Game, engine: Engine): Promise<Advice> {
  const record = await engine.ask<Hint | Impossible>(request("hint", { input: gameInput(game) }));
  switch (record.status) {
    case "impossible":
      return unsolvable(game, record);
    case "mistake":
      return mistaken(record.reasons, record.mistakes);
    case "solved":
      return solved();
    case "hint":
      return { kind: "hint", steps: record.steps };
  }
}

export async function solvingPath(game: Game, engine: Engine): Promise<Advice> {
  const candidates = game.puzzle.n <= LARGEST_GRID_WITH_CANDIDATES;
  const record = await engine.ask<Explained | Impossible>(
    request("explain", { input: game.puzzle, trials: true, candidates }),
  );
  if (record.status === "impossible") {
    return unsolvable(game, record);
  }
  return { kind: "path", steps: record.steps, hasOtherSolutions: record.grids !== undefined };
}
