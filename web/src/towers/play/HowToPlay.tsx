import type { JSX } from "preact";
import { Notice } from "../../ui/Notice";
import { counted } from "../../ui/words";
import type { Puzzle } from "../puzzle";
import { tallest } from "../rules";

/** A row, of which the 2, the 3 and the 5 are seen from the left. */
const EXAMPLE = [
  { height: 2, isSeen: true },
  { height: 1, isSeen: false },
  { height: 3, isSeen: true },
  { height: 5, isSeen: true },
  { height: 4, isSeen: false },
];

export function HowToPlay({ puzzle }: { puzzle: Puzzle }): JSX.Element {
  const groups = [
    "row",
    "column",
    puzzle.diagonals ? "long diagonal" : "",
    puzzle.boxes ? "box" : "",
  ];
  const everyGroup = new Intl.ListFormat("en-GB").format(groups.filter(Boolean));
  return (
    <Notice title="How to play">
      <Skyline sums={puzzle.sums} />
      <p>
        Put towers of height 1 to {tallest(puzzle)} once in each {everyGroup}.
        {puzzle.parks > 0 && ` Each also has ${counted(puzzle.parks, "park")} (×), with no tower.`}
      </p>
      <p>
        A number outside {puzzle.sums ? "adds up the heights" : "counts the towers"} seen from
        there. Taller towers hide shorter ones.
      </p>
      <details>
        <summary>Keys</summary>
        <p>
          Arrows move, digits write, and <kbd>Delete</kbd> erases. <kbd>Shift</kbd> with a digit
          makes a pencil mark, and <kbd>P</kbd> picks up the pencil. <kbd>X</kbd> is a park,{" "}
          <kbd>H</kbd> gives a hint, and <kbd>Ctrl</kbd> <kbd>Z</kbd> undoes.
        </p>
      </details>
    </Notice>
  );
}

function Skyline({ sums }: { sums: boolean }): JSX.Element {
  const count = sums ? 10 : 3;
  return (
    <div
      class="skyline"
      role="img"
      aria-label={`In the row 2, 1, 3, 5, 4 the 2, 3 and 5 are seen from the left, so its count is ${count}.`}
    >
      <b>{count} →</b>
      {EXAMPLE.map(({ height, isSeen }) => (
        <span class={isSeen ? "seen" : undefined} style={{ "--height": height }}>
          {height}
        </span>
      ))}
    </div>
  );
}
