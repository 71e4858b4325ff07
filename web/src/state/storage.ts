// What the page keeps in the browser. Storage that is blocked, full or damaged counts as empty.
//
// Each value is kept twice. The tab's own copy is read first, so that two tabs keep two games
// through a reload. The shared copy is for the next visit.

import * as v from "valibot";

/** It is part of each key, so a release never overwrites what another version has stored. */
const VERSION = 1;
const AREAS = ["sessionStorage", "localStorage"] as const;

function keyOf(name: string): string {
  return `ziggusat/${VERSION}/${name}`;
}

export function load<T>(name: string, schema: v.GenericSchema<unknown, T>): T | undefined {
  for (const area of AREAS) {
    try {
      return v.parse(schema, JSON.parse(window[area].getItem(keyOf(name)) ?? ""));
    } catch {
      continue;
    }
  }
  return undefined;
}

/** Whether the value will outlast a reload. */
export function save(name: string, value: unknown): boolean {
  const json = JSON.stringify(value);
  let isSaved = false;
  for (const area of AREAS) {
    try {
      // If there is no room for the new value, the old one must not pass for it.
      window[area].removeItem(keyOf(name));
      window[area].setItem(keyOf(name), json);
      isSaved = true;
    } catch {
      continue;
    }
  }
  return isSaved;
}
