import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Stepper } from "../../ui/Stepper";
import { useInSight } from "../../ui/useInSight";
import { moveAt, played, type Board } from "../board";
import type { Replay } from "./advice";
import { currentBoard, type Game } from "./game";
import { Tiles } from "./Tiles";

/** A long solution starts fast enough to be over in about this time. */
const SECONDS_FOR_A_REPLAY = 40;
const SLOWEST_START = 2;

interface Props {
  game: Game;
  replay: Replay;
  position: number;
  onMove: (position: number) => void;
}

export function ReplayStage({ game, replay, position, onMove }: Props): JSX.Element {
  const { after, moves, wasted } = replay;
  const stage = useInSight(true);
  // A solution may have millions of moves, so a step forward goes on from the board last shown.
  const shown = useRef<{ position: number; board: Board }>();
  if (!shown.current || shown.current.position > position) {
    const first = currentBoard({ ...game, moves: game.moves.slice(0, after) });
    shown.current = { position: 0, board: first };
  }
  const last = shown.current;
  const board = played(last.board, moves.slice(last.position, position)) ?? last.board;
  shown.current = { position, board };

  return (
    <div ref={stage} class="stage">
      <Tiles
        board={board}
        goal={game.goal}
        next={moveAt(moves, position)}
        isWasted={wasted?.includes(position + 1)}
      />
      <Stepper
        noun="Move"
        position={position}
        last={moves.length}
        speed={Math.max(SLOWEST_START, moves.length / SECONDS_FOR_A_REPLAY)}
        startsPlaying={!wasted}
        onMove={onMove}
      />
    </div>
  );
}
