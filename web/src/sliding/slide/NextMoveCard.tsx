import type { JSX } from "preact";
import { Notice } from "../../ui/Notice";
import { counted } from "../../ui/words";
import { BLANK, moveAt, MOVES, sourceOf, type Board, type Move } from "../board";
import type { NextMove } from "./advice";

interface Props {
  board: Board;
  advice: NextMove;
  onPlay: (move: Move) => void;
  onClose: () => void;
}

export function NextMoveCard({ board, advice, onPlay, onClose }: Props): JSX.Element {
  const { moves, optimal } = advice.solution;
  const move = moveAt(moves, 0);
  if (!move) {
    return <Notice title="No move is needed" onClose={onClose} />;
  }
  const tile = board.tiles[sourceOf(board, board.tiles.indexOf(BLANK), move) ?? 0] ?? BLANK;
  const length = counted(moves.length, "move");
  return (
    <Notice title={`Slide ${tile} ${MOVES[move].name}`} onClose={onClose}>
      <p>
        {optimal
          ? `The goal is ${length} away, and no way is shorter.`
          : `It starts a solution in ${length}. On so large a board there may be a better one.`}
      </p>
      <button type="button" class="primary" onClick={() => onPlay(move)}>
        Make this move
      </button>
    </Notice>
  );
}
