// Form controls, each with its label.

import type { JSX } from "preact";
import { useId } from "preact/hooks";

interface FieldProps<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

/** Values, each with the words that stand for it. */
export type Choices<T> = readonly (readonly [T, string])[];

export function Select<T extends string | number>(
  props: FieldProps<T> & { choices: Choices<T> },
): JSX.Element {
  const { label, value, choices, onChange } = props;
  const id = useId();
  function choose(index: number): void {
    const choice = choices[index];
    if (choice) {
      onChange(choice[0]);
    }
  }
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => choose(event.currentTarget.selectedIndex)}>
        {choices.map(([choice, words]) => (
          <option value={choice}>{words}</option>
        ))}
      </select>
    </div>
  );
}

/** The form refuses to be sent while the field is empty or out of range. */
export function NumberField(props: FieldProps<number> & { min: number; max: number }): JSX.Element {
  const { label, value, min, max, onChange } = props;
  return (
    <label class="field">
      {label}
      <input
        type="number"
        required
        min={min}
        max={max}
        value={Number.isNaN(value) ? "" : value}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
    </label>
  );
}

export function TextField(props: FieldProps<string> & { example: string }): JSX.Element {
  const { label, value, example, onChange } = props;
  return (
    <label class="field wide">
      {label}
      <input
        type="text"
        required
        class="code"
        spellcheck={false}
        autocapitalize="off"
        placeholder={example}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

export function Checkbox({ label, value, onChange }: FieldProps<boolean>): JSX.Element {
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        checked={value}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}
