import type { JSX } from "preact";
import { useCallback, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { useAnswer } from "../../engine/useAnswer";
import { hashOf } from "../../state/link";
import type { Editor, ViewDefinition } from "../../state/Workspace";
import { Select } from "../../ui/fields";
import { Notice } from "../../ui/Notice";
import { TaskStatus } from "../../ui/TaskStatus";
import { Toolbar, UndoRedo } from "../../ui/Toolbar";
import { Grid } from "../Grid";
import { Keypad } from "../Keypad";
import { summary } from "../names";
import { make, NewPuzzleButton } from "../NewPuzzleButton";
import { PastePuzzleButton } from "../PastePuzzleButton";
import { atPlace, edgeAt, isCell, PLAIN_RULES, puzzleIn, puzzleSchema } from "../puzzle";
import { puzzleText, UNKNOWN, withClue, type Place, type Puzzle } from "../puzzle";
import { valuesFor } from "../rules";
import { useCursor } from "../useCursor";
import { AmbiguousButton } from "./AmbiguousButton";
import { analyse, candidatesAt, count, lookAt, type Analysis, type TowersEngine } from "./analysis";
import { Constraints } from "./Constraints";
import { ExportButton } from "./ExportButton";
import { Findings } from "./Findings";
import { usePrintout } from "./usePrintout";

const STARTS = [
  ["empty", "An empty grid"],
  ["easy", "An easy puzzle"],
  ["hard", "A hard puzzle"],
  ["extreme", "An extreme puzzle"],
] as const;

const ENGINES = [
  ["auto", "Automatic"],
  ["native", "Native search"],
  ["sat", "SAT solver"],
] as const;

export const setView: ViewDefinition<Puzzle> = {
  view: "set",
  puzzle: "towers",
  schema: puzzleSchema,
  first: async (engine) =>
    puzzleIn(await make({ size: 5, level: "empty", rules: PLAIN_RULES }, engine)),
  toLink: (puzzle) => ({ puzzle: puzzleText(puzzle) }),
  fromLink: puzzleIn,
  Component: SetView,
};

function SetView({ editor }: { editor: Editor<Puzzle> }): JSX.Element {
  const puzzle = editor.state;
  const [solver, setSolver] = useState<TowersEngine>("auto");
  const question = useMemo(() => ({ input: puzzle, engine: solver }), [puzzle, solver]);
  const { task, answer: analysis, ask } = useAnswer<Analysis>(question);
  const printout = usePrintout(puzzle);

  const examine = useCallback(() => {
    ask("Analysing", (engine, show) => analyse(question, engine, show));
  }, [question, ask]);
  // The engine works while the browser paints.
  useLayoutEffect(examine, [examine]);

  function countAll(known: Analysis): void {
    ask("Counting", async (engine, show) => {
      show(known);
      return { ...known, count: await count(question, engine) };
    });
  }

  function write(place: Place, value: number, amends = false): boolean {
    return (amends ? editor.amend : editor.change)((now) => withClue(now, place, value));
  }
  const cursor = useCursor(
    puzzle,
    (place) => isCell(puzzle.n, place) || edgeAt(puzzle.n, place) !== undefined,
    (place, { value, amends }) => write(place, value, amends),
  );
  // A clue is its own only candidate, which says nothing of what could stand there instead.
  const isOnClue = atPlace(puzzle, cursor.place) !== UNKNOWN;
  const replace = (next: Puzzle): void => editor.open({ state: next, warnings: [] });

  return (
    <div class="view setting">
      <Toolbar title={puzzle.title ?? "Set a puzzle"} subtitle={summary(puzzle)}>
        <NewPuzzleButton
          like={puzzle}
          level="empty"
          levelLabel="Start from"
          levels={STARTS}
          onMade={(record) => replace(puzzleIn(record))}
        />
        <PastePuzzleButton toState={puzzleIn} onOpen={editor.open} />
      </Toolbar>

      <div class="stage">
        <Grid
          label="Clues"
          puzzle={puzzle}
          look={(place) => lookAt(puzzle, analysis, place)}
          cursor={cursor}
        />
        <Keypad
          values={valuesFor(puzzle, cursor.place)}
          likely={isOnClue ? undefined : candidatesAt(analysis, cursor.place)}
          onPress={(value) => write(cursor.place, value)}
        />
        <div class="row">
          <UndoRedo editor={editor} />
          <button type="button" onClick={printout.print}>
            Print
          </button>
          <ExportButton puzzle={puzzle} />
          <a class="button primary" href={hashOf("play", setView.toLink(puzzle))}>
            Play it
          </a>
        </div>
      </div>

      <div class="panel">
        <div class="replies findings" aria-live="polite">
          {analysis && (
            <Findings
              puzzle={puzzle}
              analysis={analysis}
              onChange={replace}
              onCountAll={task.state.kind === "working" ? undefined : () => countAll(analysis)}
            />
          )}
          <TaskStatus task={task} />
          {task.state.kind === "stopped" && (
            <button type="button" onClick={examine}>
              Analyse again
            </button>
          )}
        </div>
        <Constraints editor={editor} />
        <Notice title="More">
          <AmbiguousButton question={question} onUse={replace} />
          <Select label="Engine" value={solver} choices={ENGINES} onChange={setSolver} />
        </Notice>
      </div>
      {printout.picture}
    </div>
  );
}
