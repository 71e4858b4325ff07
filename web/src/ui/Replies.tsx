import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

interface Props {
  /** When this changes, the children hold a new reply. */
  reply: unknown;
  children: ComponentChildren;
}

/** Where the answers to a user's questions appear. Each is read aloud, and scrolled into sight. */
export function Replies({ reply, children }: Props): JSX.Element {
  const region = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (reply) {
      region.current?.scrollIntoView({ block: "nearest" });
    }
  }, [reply]);
  return (
    <div ref={region} class="replies" aria-live="polite">
      {children}
    </div>
  );
}
