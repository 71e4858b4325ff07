import type { JSX } from "preact";
import { Notice } from "../../ui/Notice";
import { counted, figure } from "../../ui/words";
import { placeName, valueName } from "../names";
import { puzzleIn, withClue, type Puzzle } from "../puzzle";
import { placeOfClue, valueOfClue } from "../records";
import type { Ambiguous, Clue, Graded, Impossible, Minimized } from "../records";
import type { Analysis, Count } from "./analysis";

interface Props {
  puzzle: Puzzle;
  analysis: Analysis;
  onChange: (puzzle: Puzzle) => void;
  /** There is none while a count is running, which it would only start again. */
  onCountAll: (() => void) | undefined;
}

export function Findings(props: Props): JSX.Element {
  const { puzzle, analysis, onChange } = props;
  const { uniqueness, grade, minimized } = analysis;
  switch (uniqueness.status) {
    case "impossible":
      return <Conflict n={puzzle.n} record={uniqueness} />;
    case "ambiguous":
      return <SeveralSolutions {...props} record={uniqueness} />;
    case "unique":
      return (
        <Notice tone="good" title="One solution">
          {grade && <Grade grade={grade} />}
          {puzzle.where.length > 0 && <p class="quiet">A puzzle with extra rules has no grade.</p>}
          {minimized && <SpareClues minimized={minimized} onChange={onChange} />}
        </Notice>
      );
  }
}

function clueName(n: number, clue: Clue): string {
  const place = placeName(n, placeOfClue(n, clue));
  return `${valueName(valueOfClue(clue))} ${"side" in clue ? "as the" : "in"} ${place}`;
}

function Conflict({ n, record }: { n: number; record: Impossible }): JSX.Element {
  const { conflict = [], conflict_where: constraints = [] } = record;
  const parts = conflict.length + constraints.length;
  return (
    <Notice tone="bad" title="No solution">
      {parts === 0 && <p>No grid of this size keeps to these rules.</p>}
      {parts === 1 && <p>This cannot hold:</p>}
      {parts > 1 && <p>These cannot all hold. Change or remove one of them:</p>}
      <ul>
        {conflict.map((clue) => (
          <li>{clueName(n, clue)}</li>
        ))}
        {constraints.map((constraint) => (
          <li>
            <code>{constraint}</code>
          </li>
        ))}
      </ul>
    </Notice>
  );
}

function countTitle(count: Count | undefined): string {
  if (count === "countless") {
    return "More than 10³⁸ solutions";
  }
  if (count?.isExact) {
    return counted(count.solutions, "solution");
  }
  return count && count.solutions > 2n
    ? `At least ${figure(count.solutions)} solutions`
    : "Several solutions";
}

function SeveralSolutions(props: Props & { record: Ambiguous }): JSX.Element {
  const { puzzle, analysis, record, onChange, onCountAll } = props;
  const { suggestion } = record;
  function add(clue: Clue): void {
    onChange(withClue(puzzle, placeOfClue(puzzle.n, clue), valueOfClue(clue)));
  }
  return (
    <Notice tone="warning" title={countTitle(analysis.count)}>
      <p>Choose a place and give it a clue. The grey numbers are those that it can still have.</p>
      {suggestion && (
        <p class="quiet">
          Adding {clueName(puzzle.n, suggestion)} would leave{" "}
          {record.makes_unique ? "one" : "fewer"}.
        </p>
      )}
      <div class="row">
        {suggestion && (
          <button type="button" onClick={() => add(suggestion)}>
            Add that clue
          </button>
        )}
        {onCountAll && analysis.count !== "countless" && analysis.count?.isExact === false && (
          <button type="button" onClick={onCountAll}>
            Count them all
          </button>
        )}
      </div>
    </Notice>
  );
}

function Grade({ grade }: { grade: Graded }): JSX.Element {
  return (
    <>
      <p>
        Level: <b>{grade.level}</b>. Effort: {grade.score}, by our own model.
      </p>
      <p>
        {Object.entries(grade.uses).map(([technique, times]) => (
          <>
            <span class="tag">
              {technique.replaceAll("-", " ")} ×{times}
            </span>{" "}
          </>
        ))}
      </p>
    </>
  );
}

interface SpareProps {
  minimized: Minimized;
  onChange: (puzzle: Puzzle) => void;
}

function SpareClues({ minimized, onChange }: SpareProps): JSX.Element {
  const spare = minimized.redundant?.length ?? 0;
  if (spare === 0) {
    return <p>Every clue is needed.</p>;
  }
  return (
    <>
      <p>
        {spare === 1
          ? "The clue in a dashed ring is not needed."
          : `Any one of the ${spare} clues in dashed rings could go.`}
      </p>
      <button type="button" onClick={() => onChange(puzzleIn(minimized))}>
        Remove spare clues
      </button>
    </>
  );
}
