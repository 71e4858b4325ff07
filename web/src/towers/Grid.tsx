// A grid inside its counts. Its caller says how each place looks.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { range } from "../range";
import { cellName, placeName, runs, valueName, valueSymbol } from "./names";
import {
  atPlace,
  edgeAt,
  facesColumns,
  isCell,
  isSamePlace,
  placeOfEdge,
  SIDES,
  UNKNOWN,
} from "./puzzle";
import type { Place, Puzzle } from "./puzzle";
import { isOnDiagonal, tallest, valuesFor } from "./rules";
import type { Cursor } from "./useCursor";

/** Each is a class in the style sheet, with the words that a screen reader gets instead. */
const TONES = {
  lit: "highlighted",
  target: "changed by this step",
  wrong: "in conflict",
  met: "finished",
  spare: "not needed",
};

export interface Look {
  /** What stands where the puzzle has no clue. */
  value?: number;
  /** Small values, for a place without a large one. */
  marks?: number[];
  /** Those of the marks that are crossed out. */
  struck?: number[];
  tone?: keyof typeof TONES;
  /** Whether the cell shows its name, by which a hint calls it. */
  isNamed?: boolean;
}

interface Props {
  label: string;
  puzzle: Puzzle;
  look: (place: Place) => Look;
  /** Without one the grid is only to be looked at. */
  cursor?: Cursor;
}

export function Grid({ label, puzzle, look, cursor }: Props): JSX.Element {
  const grid = useRef<HTMLDivElement>(null);
  const cursorPlace = cursor?.place;
  const placeAtFirst = useRef(cursorPlace);
  useLayoutEffect(() => {
    if (cursorPlace !== placeAtFirst.current) {
      grid.current?.querySelector<HTMLElement>("[aria-selected=true]")?.focus();
    }
  }, [cursorPlace]);

  function draw(place: Place): JSX.Element {
    const role = cursor ? "gridcell" : "cell";
    if (!isCell(puzzle.n, place) && !edgeAt(puzzle.n, place)) {
      return <div role={role} />;
    }
    const clue = atPlace(puzzle, place) ?? UNKNOWN;
    const looks = look(place);
    const shown = { ...looks, value: clue === UNKNOWN ? looks.value : clue };
    const isReachable = cursor?.canReach(place) ?? false;
    const isSelected = cursor !== undefined && isSamePlace(place, cursor.place);
    const classes = [
      ...shapeClasses(puzzle, place),
      clue !== UNKNOWN && "given",
      isReachable && "reachable",
      shown.tone,
    ];
    return (
      <div
        role={role}
        class={classes.filter(Boolean).join(" ")}
        aria-description={isSelected ? describeCounts(puzzle, place) : undefined}
        aria-selected={isReachable ? isSelected : undefined}
        tabIndex={isReachable ? (isSelected ? 0 : -1) : undefined}
        onClick={isReachable ? () => cursor?.moveTo(place) : undefined}
      >
        <span class="spoken">{describe(puzzle, place, shown)}</span>
        <div class="drawn" aria-hidden="true">
          <Content puzzle={puzzle} place={place} look={shown} />
        </div>
      </div>
    );
  }

  const lines = range(0, puzzle.n + 1);
  return (
    <div class="towers-frame" style={{ "--side": lines.length }}>
      <div ref={grid} class="towers" role={cursor ? "grid" : "table"} aria-label={label}>
        {lines.map((row) => (
          <div role="row">{lines.map((column) => draw([row, column]))}</div>
        ))}
      </div>
    </div>
  );
}

function shapeClasses(puzzle: Puzzle, place: Place): (string | false)[] {
  if (!isCell(puzzle.n, place)) {
    return ["count"];
  }
  const [row, column] = place;
  const [width, height] = puzzle.boxes ?? [puzzle.n, puzzle.n];
  return [
    "cell",
    puzzle.diagonals && isOnDiagonal(puzzle, place) && "diagonal",
    (row - 1) % height === 0 && "wall-top",
    row % height === 0 && "wall-bottom",
    (column - 1) % width === 0 && "wall-left",
    column % width === 0 && "wall-right",
  ];
}

interface ContentProps {
  puzzle: Puzzle;
  place: Place;
  look: Look;
}

function Content({ puzzle, place, look }: ContentProps): JSX.Element {
  const { value = UNKNOWN, marks = [] } = look;
  if (!isCell(puzzle.n, place)) {
    return value === UNKNOWN ? <small>{runs(marks)}</small> : <span>{value}</span>;
  }
  return (
    <>
      {value > 0 && <i class="tower" style={{ "--height": value / tallest(puzzle) }} />}
      {value !== UNKNOWN && <span>{valueSymbol(value)}</span>}
      {value === UNKNOWN && marks.length > 0 && <Marks puzzle={puzzle} place={place} look={look} />}
      {look.isNamed && <b class="name">{cellName(place)}</b>}
    </>
  );
}

/** Each value has a spot of its own, so that it is found at a glance. */
function Marks({ puzzle, place, look }: ContentProps): JSX.Element {
  const values = valuesFor(puzzle, place);
  return (
    <div class="marks" style={{ "--columns": Math.max(3, Math.ceil(Math.sqrt(values.length))) }}>
      {values.map((value) => (
        <small class={look.struck?.includes(value) ? "struck" : undefined}>
          {look.marks?.includes(value) && valueSymbol(value)}
        </small>
      ))}
    </div>
  );
}

function describe(puzzle: Puzzle, place: Place, look: Look): string {
  const { value = UNKNOWN, marks = [], tone } = look;
  const parts = [value === UNKNOWN ? "empty" : valueName(value)];
  if (isCell(puzzle.n, place) && atPlace(puzzle, place) !== UNKNOWN) {
    parts.push("given");
  }
  if (value === UNKNOWN && marks.length > 0) {
    parts.push(`may be ${marks.map(valueName).join(" ")}`);
  }
  if (tone) {
    parts.push(TONES[tone]);
  }
  return `${placeName(puzzle.n, place)}: ${parts.join(", ")}`;
}

/** The counts that look along a cell's row and column. */
function describeCounts(puzzle: Puzzle, place: Place): string | undefined {
  if (!isCell(puzzle.n, place)) {
    return undefined;
  }
  const parts = [];
  for (const side of SIDES) {
    const index = facesColumns(side) ? place[1] : place[0];
    const count = atPlace(puzzle, placeOfEdge(puzzle.n, { side, index }));
    if (count) {
      parts.push(`${side} count ${count}`);
    }
  }
  return parts.join(", ");
}
