import type { JSX } from "preact";
import { range } from "../../range";
import { CopyButton } from "../../ui/CopyButton";
import { Notice } from "../../ui/Notice";
import { moveAt, MOVES } from "../board";
import type { Replay } from "./advice";

const MOVES_ON_A_PAGE = 120;

interface Props {
  replay: Replay;
  /** How many of its moves are made. */
  position: number;
  onMove: (position: number) => void;
  onTakeOver: () => void;
  onClose: () => void;
}

export function ReplayCard({ replay, position, onMove, onTakeOver, onClose }: Props): JSX.Element {
  const { moves, wasted } = replay;
  const current = Math.max(0, Math.min(position, moves.length - 1));
  const first = current - (current % MOVES_ON_A_PAGE);
  const page = range(first, Math.min(first + MOVES_ON_A_PAGE, moves.length) - 1);
  const nextWasted = wasted?.find((number) => number - 1 > position) ?? wasted?.[0];

  return (
    <Notice title={replay.title} onClose={onClose}>
      <p>{replay.text}</p>
      {nextWasted !== undefined && <p class="quiet">A red move brings the goal no nearer.</p>}
      {/* The keyboard reaches each move through the stepper, so these are for the pointer alone. */}
      <div class="moves" aria-hidden="true">
        {page.map((index) => {
          const move = moveAt(moves, index);
          const classes = [
            index === position && "current",
            wasted?.includes(index + 1) && "wasted",
          ];
          return (
            <span class={classes.filter(Boolean).join(" ")} onClick={() => onMove(index)}>
              {move && MOVES[move].arrow}
            </span>
          );
        })}
      </div>
      <div class="row">
        {nextWasted !== undefined && (
          <button type="button" onClick={() => onMove(nextWasted - 1)}>
            Go to wasted move {nextWasted}
          </button>
        )}
        <button type="button" onClick={onTakeOver}>
          Play on from here
        </button>
        <CopyButton label="Copy moves" text={() => moves} />
      </div>
    </Notice>
  );
}
