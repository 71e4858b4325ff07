import type { JSX } from "preact";
import { Select, TextField } from "../ui/fields";
import { NAMED_GOALS } from "./goal";

const OWN = "own";

interface Props {
  /** A name or a board as text. `undefined` leaves the goal to a pasted text. */
  goal: string | undefined;
  onChange: (goal: string | undefined) => void;
  mayBeUnsaid?: boolean;
}

export function GoalField({ goal, onChange, mayBeUnsaid = false }: Props): JSX.Element {
  const isOwn = goal !== undefined && !NAMED_GOALS.some(([name]) => name === goal);
  const unsaid = mayBeUnsaid ? [["", "Find out"] as const] : [];
  function choose(choice: string): void {
    onChange(choice === OWN ? "" : choice || undefined);
  }
  return (
    <>
      <Select
        label="Goal"
        value={isOwn ? OWN : (goal ?? "")}
        choices={[...unsaid, ...NAMED_GOALS, [OWN, "My own"]]}
        onChange={choose}
      />
      {isOwn && (
        <TextField
          label="The goal's rows, with 0 for the blank and * for any tile"
          example="1 2 3/8 0 4/7 6 5"
          value={goal}
          onChange={onChange}
        />
      )}
    </>
  );
}
