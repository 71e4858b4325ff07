import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { DocumentRecord } from "../../engine/records";
import { useAnswer } from "../../engine/useAnswer";
import type { Puzzle } from "../puzzle";
import { request } from "../records";

/** The library's picture of the puzzle, which is all that the style sheet lets a printer have. */
export function Printout({ puzzle }: { puzzle: Puzzle }): JSX.Element | null {
  const { answer, ask } = useAnswer<DocumentRecord>(puzzle);
  // It is drawn ahead of time, since the browser's own Print command would not wait for it.
  useEffect(() => {
    ask("Drawing", (engine) =>
      engine.ask(request("convert", { input: puzzle, to: "svg", ink: "black" })),
    );
  }, [puzzle, ask]);

  if (answer?.text === undefined) {
    return null;
  }
  const source = `data:image/svg+xml,${encodeURIComponent(answer.text)}`;
  return <img class="printout" src={source} alt="The puzzle" />;
}
