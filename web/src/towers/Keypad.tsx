import type { JSX } from "preact";
import { IconButton } from "../ui/Icon";
import { valueName, valueSymbol } from "./names";
import { UNKNOWN } from "./puzzle";

interface Props {
  values: number[];
  /** Those that stand out, if not all do. The others can be pressed all the same. */
  likely?: number[];
  isPencil?: boolean;
  onPress: (value: number) => void;
}

export function Keypad({ values, likely = values, isPencil, onPress }: Props): JSX.Element {
  return (
    <div class={isPencil ? "keypad pencil" : "keypad"} role="group" aria-label="Values">
      {values.map((value) => (
        <button
          type="button"
          class={likely.includes(value) ? undefined : "unlikely"}
          aria-label={valueName(value)}
          onClick={() => onPress(value)}
        >
          {valueSymbol(value)}
        </button>
      ))}
      <IconButton icon="erase" label="Erase" onClick={() => onPress(UNKNOWN)} />
    </div>
  );
}
