import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/**
 * Where the answers to a user's questions appear, and their progress and problems. Each is read
 * aloud, and scrolled into sight, since on a phone it lies below the screen.
 */
export function Replies({ children }: { children: ComponentChildren }): JSX.Element {
  const region = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const observer = new MutationObserver((changes) => {
      if (changes.some((change) => change.addedNodes.length > 0)) {
        region.current?.scrollIntoView({ block: "nearest" });
      }
    });
    if (region.current) {
      observer.observe(region.current, { childList: true });
    }
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={region} class="replies" aria-live="polite">
      {children}
    </div>
  );
}
