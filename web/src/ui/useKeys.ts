import { useLayoutEffect } from "preact/hooks";

/** Whether an event is meant for a form, and not for the board. */
export function isForForm(event: Event): boolean {
  const controls = "input:not([type=checkbox]), select, textarea";
  const isInControl = event.target instanceof Element && event.target.closest(controls) !== null;
  return isInControl || document.querySelector("dialog[open]") !== null;
}

/**
 * Gives `handle` the keys that are pressed outside forms, so that play goes on after a click on a
 * button. It says whether it has used the key.
 */
export function useKeys(handle: (event: KeyboardEvent) => boolean): void {
  useLayoutEffect(() => {
    function listen(event: KeyboardEvent): void {
      if (!event.altKey && !isForForm(event) && handle(event)) {
        event.preventDefault();
      }
    }
    document.addEventListener("keydown", listen);
    return () => document.removeEventListener("keydown", listen);
  });
}

export function isCommand(event: KeyboardEvent): boolean {
  return event.ctrlKey || event.metaKey;
}

/** Actions for single keys, by the key's name. A letter is given in lower case. */
export function useShortcuts(actions: Partial<Record<string, () => void>>): void {
  useKeys((event) => {
    const action = isCommand(event)
      ? undefined
      : (actions[event.key] ?? actions[event.key.toLowerCase()]);
    action?.();
    return action !== undefined;
  });
}
