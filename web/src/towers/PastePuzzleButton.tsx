import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { range } from "../range";
import type { Reading } from "../state/Workspace";
import { Select } from "../ui/fields";
import { PasteButton, type Converted } from "../ui/PasteButton";
import { MAX_SIZE, PLAIN_RULES } from "./puzzle";
import { request } from "./records";
import { fitted, RulesFields } from "./RulesFields";

const FORMATS = [
  ["", "Find out"],
  ["clockwise", "clockwise: a list of counts"],
  ["sides", "sides: top, bottom, left, right"],
  ["text", "text: a drawn grid"],
  ["csv", "csv: a spreadsheet"],
  ["tatham", "tatham"],
  ["puzzlink", "puzzlink"],
  ["pzprv3", "pzprv3"],
  ["prolog", "prolog"],
  ["json", "json"],
] as const;

interface Props<T> {
  toState: (record: Converted) => T;
  onOpen: (reading: Reading<T>) => void;
}

export function PastePuzzleButton<T>({ toState, onOpen }: Props<T>): JSX.Element {
  const [format, setFormat] = useState("");
  const [size, setSize] = useState(0);
  const [chosenRules, setRules] = useState(PLAIN_RULES);
  const rules = size ? fitted(chosenRules, size) : { ...chosenRules, boxes: undefined };

  function reset(): void {
    setFormat("");
    setSize(0);
    setRules(PLAIN_RULES);
  }

  // An option that is left out gives way to the text, where a zero would contradict it.
  const options = {
    ...rules,
    parks: rules.parks || null,
    from: format || null,
    size: size || null,
  };
  return (
    <PasteButton
      help="A puzz.link address, a game ID from Tatham's Towers, a drawn grid, cells from a spreadsheet, or JSON"
      example={"top: 2 1 3 2\nleft: 2 . . 3"}
      request={request("convert", options)}
      toState={toState}
      onOpen={onOpen}
      onReset={reset}
    >
      <Select label="Format" value={format} choices={FORMATS} onChange={setFormat} />
      <Select
        label="Size"
        value={size}
        choices={[[0, "Find out"], ...range(1, MAX_SIZE).map((n) => [n, `${n}×${n}`] as const)]}
        onChange={setSize}
      />
      <RulesFields n={size || undefined} rules={rules} onChange={setRules} />
    </PasteButton>
  );
}
