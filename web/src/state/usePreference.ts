import { useState } from "preact/hooks";
import * as v from "valibot";
import { load, save } from "./storage";

/** A choice of yes or no that lasts from visit to visit. */
export function usePreference(name: string, atFirst: boolean): [boolean, (is: boolean) => void] {
  const [value, setValue] = useState(() => load(name, v.boolean()) ?? atFirst);
  function choose(chosen: boolean): void {
    setValue(chosen);
    save(name, chosen);
  }
  return [value, choose];
}
