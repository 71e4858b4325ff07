// The board that is played on. A small one has an element for each tile; a large one is a picture.

import type { JSX, TargetedMouseEvent } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { range } from "../../range";
import { BLANK, inWords, MOVES, sourceOf, type Board, type Move, type Pattern } from "../board";

const MOST_TILES_WITH_NUMBERS = 900;

interface Props {
  board: Board;
  goal: Pattern;
  /** The move to point out. */
  next?: Move;
  isWasted?: boolean;
  onPush?: (cell: number) => void;
}

export function Tiles(props: Props): JSX.Element {
  const { width, height, tiles } = props.board;
  const description = useId();
  const hasNumbers = tiles.length <= MOST_TILES_WITH_NUMBERS;
  const blank = tiles.indexOf(BLANK);
  return (
    <div
      class="tiles"
      role="application"
      tabIndex={0}
      aria-label={props.onPush ? "Board. The arrow keys slide a tile into the blank." : "Board"}
      aria-describedby={description}
      style={{ "--width": width, "--height": height }}
    >
      {hasNumbers ? <NumberedTiles {...props} /> : <TileMap {...props} />}
      <p id={description} hidden>
        {hasNumbers
          ? inWords(tiles, width)
          : `The blank is in row ${Math.floor(blank / width) + 1}, column ${(blank % width) + 1}.`}
      </p>
    </div>
  );
}

/** The cell of each tile, by its number. */
function cellsOf(tiles: Pattern): Map<number | null, number> {
  return new Map(tiles.map((tile, cell) => [tile, cell]));
}

function NumberedTiles({ board, goal, next, isWasted, onPush }: Props): JSX.Element {
  const cells = cellsOf(board.tiles);
  const homes = cellsOf(goal);
  const pointedAt = next && sourceOf(board, board.tiles.indexOf(BLANK), next);

  // The elements stay in the order of their numbers, so that a moved tile glides to its new place.
  const elements = range(1, board.tiles.length - 1).map((tile) => {
    const cell = cells.get(tile) ?? 0;
    const classes = [
      "tile",
      homes.get(tile) === cell && "home",
      !homes.has(tile) && "free",
      cell === pointedAt && (isWasted ? "wasted" : "next"),
    ];
    return (
      <div
        class={classes.filter(Boolean).join(" ")}
        aria-hidden="true"
        style={{ "--row": Math.floor(cell / board.width), "--column": cell % board.width }}
        onClick={() => onPush?.(cell)}
      >
        {tile}
        {next && cell === pointedAt && <small>{MOVES[next].arrow}</small>}
      </div>
    );
  });
  return <>{elements}</>;
}

/** A pixel for each tile, coloured by its home, so that the solved board is a smooth gradient. */
function TileMap({ board, goal, onPush }: Props): JSX.Element {
  const { width, height, tiles } = board;
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const homes = cellsOf(goal);
    const image = new ImageData(width, height);
    for (const [cell, tile] of tiles.entries()) {
      const home = homes.get(tile);
      const [across, down] = [((home ?? 0) % width) / width, (home ?? 0) / tiles.length];
      const colour =
        home === undefined ? [160, 160, 160] : [40 + 215 * across, 220 - 150 * down, 170];
      image.data.set([...(tile === BLANK ? [0, 0, 0] : colour), 255], 4 * cell);
    }
    canvas.current?.getContext("2d")?.putImageData(image, 0, 0);
  }, [width, height, tiles, goal]);

  function push(event: TargetedMouseEvent<HTMLCanvasElement>): void {
    const { clientWidth, clientHeight } = event.currentTarget;
    const row = Math.floor((event.offsetY / clientHeight) * height);
    onPush?.(row * width + Math.floor((event.offsetX / clientWidth) * width));
  }
  return <canvas ref={canvas} width={width} height={height} aria-hidden="true" onClick={push} />;
}
