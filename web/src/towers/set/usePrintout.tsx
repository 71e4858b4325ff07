import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { DocumentRecord } from "../../engine/records";
import { useAnswer } from "../../engine/useAnswer";
import type { Puzzle } from "../puzzle";
import { request } from "../records";

/**
 * A change ends the worker that was counting, and the analysis must have the idle one. The drawing
 * then starts another, which is ready for the next change.
 */
const MILLISECONDS_OF_DELAY = 150;

interface Printout {
  /** The library's picture of the puzzle, which is all that the style sheet lets a printer have. */
  picture: JSX.Element | undefined;
  /** Opens the browser's dialog as soon as the picture is there. */
  print: () => void;
}

export function usePrintout(puzzle: Puzzle): Printout {
  const { answer, ask } = useAnswer<DocumentRecord>(puzzle);
  // It is drawn ahead of time, since the browser's own Print command would not wait for it.
  useEffect(() => {
    const options = { input: puzzle, to: "svg", ink: "black" };
    const draw = (): void => ask("Drawing", (engine) => engine.ask(request("convert", options)));
    const timer = setTimeout(draw, MILLISECONDS_OF_DELAY);
    return () => clearTimeout(timer);
  }, [puzzle, ask]);

  const image = useRef<HTMLImageElement>(null);
  const [isWanted, setWanted] = useState(false);
  useEffect(() => {
    if (isWanted && image.current) {
      setWanted(false);
      void image.current.decode().then(() => window.print());
    }
  }, [isWanted, answer]);

  const source = answer && `data:image/svg+xml,${encodeURIComponent(answer.text ?? "")}`;
  return {
    picture: answer && <img ref={image} class="printout" src={source} alt="The puzzle" />,
    print: () => setWanted(true),
  };
}
