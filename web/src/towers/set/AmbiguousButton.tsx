import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAnswer } from "../../engine/useAnswer";
import { Dialog } from "../../ui/Dialog";
import { TaskStatus } from "../../ui/TaskStatus";
import { Grid } from "../Grid";
import { inCell, puzzleIn, type Puzzle } from "../puzzle";
import { request, type Ambiguous, type Impossible } from "../records";
import type { Question } from "./analysis";

interface Props {
  question: Question;
  onUse: (puzzle: Puzzle) => void;
}

/** Finds a full set of counts that two of the puzzle's solutions share. */
export function AmbiguousButton({ question, onUse }: Props): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const { task, answer, ask, dismiss } = useAnswer<Ambiguous | Impossible>(question);

  function open(): void {
    setOpen(true);
    ask("Searching", (engine) => engine.ask(request("ambiguous", question)));
  }
  function close(): void {
    setOpen(false);
    dismiss();
  }
  function use(): void {
    if (answer?.status === "ambiguous") {
      onUse(puzzleIn(answer));
    }
    close();
  }

  return (
    <>
      <button type="button" onClick={open}>
        Find an ambiguous puzzle
      </button>
      {isOpen && (
        <Dialog title="An ambiguous puzzle" onClose={close} onSubmit={use}>
          <TaskStatus task={task} />
          <div class="stack" aria-live="polite">
            {answer?.status === "impossible" && (
              <p>There is none: no two solutions of this puzzle have all their counts in common.</p>
            )}
            {answer?.status === "ambiguous" && <Rivals record={answer} />}
          </div>
        </Dialog>
      )}
    </>
  );
}

function Rivals({ record }: { record: Ambiguous }): JSX.Element {
  const [first, second] = record.grids;
  const puzzle = puzzleIn(record);
  return (
    <>
      <p>Both grids keep your clues, and even with every count given they cannot be told apart.</p>
      <div class="rivals">
        {record.grids.map((grid, index) => (
          <Grid
            label={`Solution ${index + 1}`}
            puzzle={puzzle}
            look={(place) => ({
              value: inCell(grid, place),
              tone: inCell(first, place) === inCell(second, place) ? undefined : "lit",
            })}
          />
        ))}
      </div>
      <button class="primary">Use these counts</button>
    </>
  );
}
