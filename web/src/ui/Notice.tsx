import type { ComponentChildren, JSX } from "preact";
import type { Problem } from "../engine/records";
import { IconButton } from "./Icon";

interface NoticeProps {
  tone?: "plain" | "good" | "warning" | "bad";
  title: string;
  onClose?: () => void;
  children?: ComponentChildren;
}

/** A card with a message. */
export function Notice({ tone = "plain", title, onClose, children }: NoticeProps): JSX.Element {
  return (
    <section class={`notice ${tone}`}>
      <header>
        <h2 class="sentence">{title}</h2>
        {onClose && <IconButton icon="close" label="Close" onClick={onClose} />}
      </header>
      {children}
    </section>
  );
}

interface ProblemProps {
  title?: string;
  problem: Problem;
}

/**
 * The library starts a message with `line:column:`, or with the line of the puzzle alone, which
 * says nothing where the page has sent just one.
 */
function withPlaceInWords(message: string): string {
  return message.replace(/^1: /, "").replace(/^(?:“rule”:)?(\d+):(\d+): /, "line $1, column $2: ");
}

export function ProblemNotice({ title, problem }: ProblemProps): JSX.Element {
  return (
    <div class="notice bad" role="alert">
      {title && <h2>{title}</h2>}
      <p class="sentence">{withPlaceInWords(problem.message)}</p>
      {problem.excerpt && <pre>{problem.excerpt}</pre>}
      {problem.hint && <p class="sentence quiet">{problem.hint}</p>}
    </div>
  );
}
