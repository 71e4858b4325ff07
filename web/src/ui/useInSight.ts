import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";

/** For an element that is scrolled into sight whenever it becomes wanted. */
export function useInSight(isWanted: boolean): RefObject<HTMLDivElement> {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (isWanted) {
      element.current?.scrollIntoView({ block: "nearest" });
    }
  }, [isWanted]);
  return element;
}
