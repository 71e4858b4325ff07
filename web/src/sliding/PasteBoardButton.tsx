import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Engine } from "../engine/engine";
import type { Reading } from "../state/Workspace";
import { NumberField, Checkbox, Select } from "../ui/fields";
import { PasteButton } from "../ui/PasteButton";
import { boardIn, MAX_SIDE, type Board } from "./board";
import { GoalField } from "./GoalField";
import { request } from "./records";

const FORMATS = [
  ["", "Find out"],
  ["positions", "positions: the cell of each tile"],
  ["flat", "flat: one list of tiles"],
  ["text", "text: a row on each line"],
  ["csv", "csv"],
  ["slashes", "slashes"],
  ["nested", "nested"],
  ["hex", "hex"],
  ["json", "json"],
] as const;

interface Options {
  from?: string;
  size?: [number, number];
  goal?: string;
}

interface Props<T> {
  toState: (board: Board, engine: Engine) => T | Promise<T>;
  onOpen: (reading: Reading<T>) => void;
}

export function PasteBoardButton<T>({ toState, onOpen }: Props<T>): JSX.Element {
  const [options, setOptions] = useState<Options>({});
  const set = (changed: Options): void => setOptions({ ...options, ...changed });
  const { size } = options;

  return (
    <PasteButton
      help="The tiles row by row, with 0 for the blank; or a list, a nested list, JSON, or a game ID from Tatham's Fifteen"
      example={"1 2 3\n4 8 5\n7 0 6"}
      request={request("convert", options)}
      toState={(record, engine) => toState(boardIn(record), engine)}
      onOpen={onOpen}
      onReset={() => setOptions({})}
    >
      <Select
        label="Format"
        value={options.from ?? ""}
        choices={FORMATS}
        onChange={(from: string) => set({ from: from || undefined })}
      />
      <GoalField mayBeUnsaid goal={options.goal} onChange={(goal) => set({ goal })} />
      <Checkbox
        label="Give the size"
        value={size !== undefined}
        onChange={(isGiven) => set({ size: isGiven ? [4, 3] : undefined })}
      />
      {size &&
        ["Width", "Height"].map((label, axis) => (
          <NumberField
            label={label}
            min={2}
            max={MAX_SIDE}
            value={size[axis] ?? 0}
            onChange={(side) => set({ size: axis === 0 ? [side, size[1]] : [size[0], side] })}
          />
        ))}
    </PasteButton>
  );
}
