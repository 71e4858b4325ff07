import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useAdvice } from "../../engine/useAdvice";
import { hashOf } from "../../state/link";
import { usePreference } from "../../state/usePreference";
import type { Editor, ViewDefinition } from "../../state/Workspace";
import { Checkbox } from "../../ui/fields";
import { Icon } from "../../ui/Icon";
import { Notice } from "../../ui/Notice";
import { Replies } from "../../ui/Replies";
import { TaskStatus } from "../../ui/TaskStatus";
import { Toolbar, UndoRedo } from "../../ui/Toolbar";
import { useInSight } from "../../ui/useInSight";
import { useShortcuts } from "../../ui/useKeys";
import { Grid } from "../Grid";
import { Keypad } from "../Keypad";
import { summary } from "../names";
import { make, NewPuzzleButton } from "../NewPuzzleButton";
import { PastePuzzleButton } from "../PastePuzzleButton";
import { isCell, PLAIN_RULES, puzzleText, UNKNOWN, type Place } from "../puzzle";
import type { CellValue } from "../records";
import { valuesFor } from "../rules";
import { fitted } from "../RulesFields";
import { useCursor, type Typed } from "../useCursor";
import { check, hint, solvingPath, type Advice } from "./advice";
import { AdviceCard } from "./AdviceCard";
import { clearMarks, emptyCells, enter, erase, fillMarks } from "./game";
import { gameIn, gameSchema, restart, toggleMark, type Game } from "./game";
import { HowToPlay } from "./HowToPlay";
import { looksOf } from "./looks";

const LEVELS = [
  ["easy", "Easy"],
  ["hard", "Hard"],
  ["extreme", "Extreme"],
  ["unreasonable", "Unreasonable"],
] as const;

export const playView: ViewDefinition<Game> = {
  view: "play",
  puzzle: "towers",
  schema: gameSchema,
  first: async (engine) =>
    gameIn(await make({ size: 5, level: "easy", rules: PLAIN_RULES }, engine)),
  toLink: (game) => ({ puzzle: puzzleText(game.puzzle) }),
  fromLink: gameIn,
  Component: PlayView,
};

function PlayView({ editor }: { editor: Editor<Game> }): JSX.Element {
  const game = editor.state;
  const { puzzle } = game;
  const [isPencil, setPencil] = useState(false);
  const [tidies, setTidies] = usePreference("tidy-marks", true);
  const { task, advice, consult, dismiss, position, setPosition } = useAdvice<Game, Advice>(game);
  const isOnPath = advice?.kind === "path";
  const stage = useInSight(isOnPath);

  const askForHint = (): void => consult("Looking for a hint", hint);

  useEffect(() => {
    if (emptyCells(game) === 0) {
      consult("Checking", check);
    }
  }, [game, consult]);

  function write(cell: Place, { value, isShifted, amends }: Typed): boolean {
    return (amends ? editor.amend : editor.change)((current) => {
      if (value === UNKNOWN) {
        return erase(current, cell);
      }
      return isPencil || isShifted
        ? toggleMark(current, cell, value)
        : enter(current, cell, value, tidies);
    });
  }
  const cursor = useCursor(puzzle, (at) => isCell(puzzle.n, at), isOnPath ? undefined : write);

  useShortcuts({ p: () => setPencil(!isPencil), h: askForHint, Escape: dismiss });

  function place(towers: CellValue[]): void {
    editor.change((current) =>
      towers.reduce((sofar, [r, c, height]) => enter(sofar, [r, c], height, tidies), current),
    );
    const [row, column] = towers.at(-1) ?? cursor.place;
    cursor.moveTo([row, column]);
  }
  function open(record: object): void {
    editor.open({ state: gameIn(record), warnings: [] });
  }
  function openAnother(): void {
    const recipe = { size: puzzle.n, level: game.level ?? "easy", rules: fitted(puzzle, puzzle.n) };
    task.start("Making a puzzle", async (engine) => open(await make(recipe, engine)));
  }

  return (
    <div class="view">
      <Toolbar title={puzzle.title ?? "Towers"} subtitle={summary(puzzle, game.level)}>
        <NewPuzzleButton
          like={puzzle}
          level={game.level ?? "easy"}
          levelLabel="Level"
          levels={LEVELS}
          onMade={open}
        />
        <PastePuzzleButton toState={gameIn} onOpen={editor.open} />
      </Toolbar>

      <div ref={stage} class="stage">
        <Grid
          label={isOnPath ? "Solving path" : "Towers grid"}
          puzzle={puzzle}
          look={looksOf(game, advice, position)}
          cursor={isOnPath ? undefined : cursor}
        />
        {!isOnPath && (
          <>
            <Keypad
              values={valuesFor(puzzle, cursor.place)}
              isPencil={isPencil}
              onPress={(value) => write(cursor.place, { value, isShifted: false, amends: false })}
            />
            <div class="row">
              <UndoRedo editor={editor} />
              <button type="button" aria-pressed={isPencil} onClick={() => setPencil(!isPencil)}>
                <Icon name="pencil" /> Pencil
              </button>
              <button type="button" onClick={() => consult("Checking", check)}>
                Check
              </button>
              <button type="button" class="primary" onClick={askForHint}>
                Hint
              </button>
            </div>
          </>
        )}
      </div>

      <div class="panel">
        <Replies>
          <TaskStatus task={task} />
          {advice && (
            <AdviceCard
              advice={advice}
              position={position}
              onMove={setPosition}
              onPlace={place}
              onNext={openAnother}
              onClose={dismiss}
            />
          )}
        </Replies>
        {puzzle.where.length > 0 && (
          <div class="printed">
            <Notice title="Extra rules">
              {puzzle.where.map((constraint) => (
                <code>{constraint}</code>
              ))}
            </Notice>
          </div>
        )}
        {!advice && <HowToPlay puzzle={puzzle} />}
        <Notice title="Pencil marks">
          <div class="row">
            <button type="button" onClick={() => editor.change(fillMarks)}>
              Fill in marks
            </button>
            <button type="button" onClick={() => editor.change(clearMarks)}>
              Clear marks
            </button>
          </div>
          <Checkbox label="Remove marks as I place towers" value={tidies} onChange={setTidies} />
        </Notice>
        <div class="row">
          {/* No technique reasons about constraints. */}
          {puzzle.where.length === 0 && (
            <button type="button" onClick={() => consult("Solving", solvingPath)}>
              Solving path
            </button>
          )}
          <button type="button" onClick={() => editor.change(restart)}>
            Start over
          </button>
          <a class="button" href={hashOf("set", playView.toLink(game))}>
            Edit
          </a>
        </div>
      </div>
    </div>
  );
}
