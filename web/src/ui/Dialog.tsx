import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./Icon";

interface Props {
  title: string;
  onClose: () => void;
  onSubmit?: () => void;
  children: ComponentChildren;
}

/** A modal form, which is open for as long as it is rendered. */
export function Dialog({ title, onClose, onSubmit, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>("textarea, input, select")?.focus();
    // Closing gives the focus back to whatever opened the dialog.
    return () => element?.close();
  }, []);

  function submit(event: Event): void {
    event.preventDefault();
    onSubmit?.();
  }

  return (
    <dialog ref={dialog} aria-labelledby={heading} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <header>
          <h2 id={heading}>{title}</h2>
          <IconButton icon="close" label="Close" onClick={onClose} />
        </header>
        {children}
      </form>
    </dialog>
  );
}
