import type { JSX } from "preact";
import { BLANK, inWords, type Pattern } from "./board";

interface Props {
  label: string;
  tiles: Pattern;
  width: number;
}

/** A small board to look at. */
export function MiniBoard({ label, tiles, width }: Props): JSX.Element {
  return (
    <div
      class="mini-board"
      role="img"
      aria-label={`${label}: ${inWords(tiles, width)}`}
      style={{ "--width": width }}
    >
      {tiles.map((tile) => (tile === BLANK ? <i /> : <span>{tile ?? "·"}</span>))}
    </div>
  );
}
