import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Engine } from "../../engine/engine";
import { useAdvice } from "../../engine/useAdvice";
import type { Editor, ViewDefinition } from "../../state/Workspace";
import { Notice } from "../../ui/Notice";
import { Replies } from "../../ui/Replies";
import { TaskStatus } from "../../ui/TaskStatus";
import { Toolbar, UndoRedo } from "../../ui/Toolbar";
import { useShortcuts } from "../../ui/useKeys";
import { counted } from "../../ui/words";
import { ALL_MOVES, boardIn, matches, MAX_SIDE, moveAt, MOVES } from "../board";
import { pushing, type Board } from "../board";
import { goalName } from "../goal";
import { MiniBoard } from "../MiniBoard";
import { NewBoardButton, scrambled } from "../NewBoardButton";
import { PasteBoardButton } from "../PasteBoardButton";
import {
  MOST_CELLS_SOLVED_SOON,
  nextMove,
  quickSolution,
  requireSolvable,
  review,
  shortestSolution,
} from "./advice";
import type { Advice, Replay } from "./advice";
import { currentBoard, gameSchema, newGame, withMoves, type Game } from "./game";
import { NextMoveCard } from "./NextMoveCard";
import { ReplayCard } from "./ReplayCard";
import { ReplayStage } from "./ReplayStage";
import { Tiles } from "./Tiles";

const WIDEST_GOAL_DRAWN = 10;

export const slideView: ViewDefinition<Game> = {
  view: "slide",
  puzzle: "npuzzle",
  schema: gameSchema,
  first: async (engine) =>
    newGame(await scrambled({ width: 4, height: 4, goal: "blank-last", walk: 0 }, engine), engine),
  toLink: (game) => ({ puzzle: JSON.stringify(game.start) }),
  fromLink: (record, engine) => newGame(boardIn(record), engine),
  Component: SlideView,
};

function SlideView({ editor }: { editor: Editor<Game> }): JSX.Element {
  const game = editor.state;
  const { start, goal } = game;
  const board = useMemo(() => currentBoard(game), [game]);
  const isSolved = matches(board.tiles, goal);
  const { task, advice, consult, dismiss, position, setPosition } = useAdvice<Game, Advice>(game);
  const replay = advice?.kind === "replay" ? advice : undefined;

  // Half of all pasted boards cannot be solved, and nobody should find that out by trying.
  const { start: startTask } = task;
  useLayoutEffect(() => {
    startTask("Checking the board", (engine) => requireSolvable(start, engine));
  }, [start, startTask]);

  const askForMove = (): void => consult("Looking for the best move", nextMove);

  function play(moves: string): void {
    editor.change((now) => withMoves(now, moves));
  }
  async function open(next: Board, engine: Engine): Promise<void> {
    editor.open({ state: await newGame(next, engine), warnings: [] });
  }
  function scramble(): void {
    task.start("Scrambling", async (engine) => {
      await open(await scrambled({ ...start, walk: 0 }, engine), engine);
    });
  }
  function takeOver({ after, moves }: Replay): void {
    editor.change((now) => ({
      ...now,
      moves: now.moves.slice(0, after) + moves.slice(0, position),
    }));
  }

  const arrows = Object.fromEntries(ALL_MOVES.map((move) => [MOVES[move].key, () => play(move)]));
  useShortcuts({ h: askForMove, Escape: dismiss, ...(replay ? {} : arrows) });

  const size = `${start.width}×${start.height}`;
  return (
    <div class="view">
      <Toolbar title="Sliding puzzle" subtitle={`${size} · ${goalName(start)}`}>
        <NewBoardButton like={start} walk={0} maxSide={MAX_SIDE} onMade={open} />
        <PasteBoardButton toState={newGame} onOpen={editor.open} />
      </Toolbar>

      {replay ? (
        <ReplayStage game={game} replay={replay} position={position} onMove={setPosition} />
      ) : (
        <div class="stage">
          <Tiles
            board={board}
            goal={goal}
            next={advice?.kind === "move" ? moveAt(advice.solution.moves, 0) : undefined}
            onPush={(cell) => play(pushing(board, cell))}
          />
          <p class={isSolved ? "tally solved" : "tally"} role="status">
            {isSolved && "Solved in "}
            {counted(game.moves.length, "move")}
          </p>
          <div class="row">
            <UndoRedo editor={editor} />
            <button type="button" onClick={scramble}>
              Scramble
            </button>
            <button type="button" class="primary" onClick={askForMove}>
              Best next move
            </button>
          </div>
        </div>
      )}

      <div class="panel">
        <Replies>
          <TaskStatus task={task} />
          {advice?.kind === "move" && (
            <NextMoveCard board={board} advice={advice} onPlay={play} onClose={dismiss} />
          )}
          {replay && (
            <ReplayCard
              replay={replay}
              position={position}
              onMove={setPosition}
              onTakeOver={() => takeOver(replay)}
              onClose={dismiss}
            />
          )}
        </Replies>
        <Notice title="The goal">
          <div class="beside">
            {Math.max(start.width, start.height) <= WIDEST_GOAL_DRAWN && (
              <MiniBoard label="Goal" tiles={goal} width={start.width} />
            )}
            <p>Tap a tile in line with the gap, or use the arrow keys.</p>
          </div>
        </Notice>
        <Notice title="Solve it for me">
          <div class="row">
            <button type="button" onClick={() => consult("Solving", shortestSolution)}>
              In the fewest moves
            </button>
            <button type="button" onClick={() => consult("Solving", quickSolution)}>
              Quickly
            </button>
          </div>
          {start.tiles.length > MOST_CELLS_SOLVED_SOON && (
            <p class="quiet">
              Above 4×4, finding the fewest moves or your wasted ones can take hours.
            </p>
          )}
        </Notice>
        {game.moves !== "" && (
          <div class="row">
            <button type="button" onClick={() => consult("Reviewing your moves", review)}>
              Show my wasted moves
            </button>
            <button type="button" onClick={() => editor.change((now) => ({ ...now, moves: "" }))}>
              Start over
            </button>
          </div>
        )}
      </div>
    </div>
  );
}
