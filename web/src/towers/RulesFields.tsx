import type { JSX } from "preact";
import { range } from "../range";
import { Checkbox, Select } from "../ui/fields";
import { MAX_SIZE, type Rules } from "./puzzle";

/** More parks than this leave little of a puzzle. A pasted text may have any number. */
const MOST_PARKS = 3;

function boxShapes(n: number): [number, number][] {
  const widths = range(2, n - 1).filter((width) => n % width === 0);
  return widths.reverse().map((width) => [width, n / width]);
}

/** The rules without what does not fit a grid of this size. */
export function fitted({ parks, diagonals, sums, boxes }: Rules, n: number): Rules {
  const boxesFit = boxes !== undefined && boxes[0] * boxes[1] === n;
  return { parks: Math.min(parks, n - 1), diagonals, sums, boxes: boxesFit ? boxes : undefined };
}

interface Props {
  /** Boxes are offered only if the size is known. */
  n: number | undefined;
  rules: Rules;
  onChange: (rules: Rules) => void;
}

export function RulesFields({ n, rules, onChange }: Props): JSX.Element {
  const shapes = n ? boxShapes(n) : [];
  const parks = range(1, Math.max(rules.parks, Math.min(MOST_PARKS, (n ?? MAX_SIZE) - 1)));
  return (
    <>
      <Select
        label="Parks (empty cells)"
        value={rules.parks}
        choices={[[0, "None"], ...parks.map((count) => [count, `${count} in each line`] as const)]}
        onChange={(count) => onChange({ ...rules, parks: count })}
      />
      {shapes.length > 0 && (
        <Select
          label="Sudoku boxes"
          value={rules.boxes?.[0] ?? 0}
          choices={[[0, "None"], ...shapes.map(([w, h]) => [w, `${w}×${h}`] as const)]}
          onChange={(width) => onChange({ ...rules, boxes: shapes.find(([w]) => w === width) })}
        />
      )}
      <Checkbox
        label="Diagonals: each holds every height once"
        value={rules.diagonals}
        onChange={(diagonals) => onChange({ ...rules, diagonals })}
      />
      <Checkbox
        label="Sums: a count adds up the heights that it sees"
        value={rules.sums}
        onChange={(sums) => onChange({ ...rules, sums })}
      />
    </>
  );
}
