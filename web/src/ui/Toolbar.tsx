import type { ComponentChildren, JSX } from "preact";
import type { Editor } from "../state/Workspace";
import { CopyButton } from "./CopyButton";
import { IconButton } from "./Icon";
import { isCommand, useKeys } from "./useKeys";

interface Props {
  title: string;
  subtitle: string;
  children: ComponentChildren;
}

/** A view's heading, its ways to get another puzzle, and the link to this one. */
export function Toolbar({ title, subtitle, children }: Props): JSX.Element {
  return (
    <div class="toolbar">
      <hgroup>
        <h1>{title}</h1>
        <p class="quiet">{subtitle}</p>
      </hgroup>
      <div class="row">
        {children}
        <CopyButton label="Copy link" text={() => location.href} />
      </div>
    </div>
  );
}

/** The two buttons, and their usual keys. */
export function UndoRedo<T>({ editor }: { editor: Editor<T> }): JSX.Element {
  useKeys((event) => {
    const key = event.key.toLowerCase();
    if (!isCommand(event) || !["z", "y"].includes(key)) {
      return false;
    }
    const step = key === "y" || event.shiftKey ? editor.redo : editor.undo;
    step?.();
    return true;
  });
  return (
    <>
      <IconButton icon="undo" label="Undo" onClick={editor.undo} />
      <IconButton icon="redo" label="Redo" onClick={editor.redo} />
    </>
  );
}
