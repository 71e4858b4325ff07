import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { counted } from "../../ui/words";
import { BLANK, type Board } from "../board";
import type { Moment, PlacedNode } from "./moment";
import type { TreeNode } from "./trace";

// In pixels.
const CELL = 17;
const PADDING = 4;
const CAPTION = 30;
const NARROWEST_NODE = 62;
const GAP_ACROSS = 10;
const GAP_DOWN = 22;

interface Size {
  width: number;
  height: number;
}

interface Props {
  board: Board;
  moment: Moment;
  /** Whether the tree shrinks to fit its frame. Otherwise the frame scrolls to the latest node. */
  fits: boolean;
}

/** The search tree at one step. */
export function TreePicture({ board, moment, fits }: Props): JSX.Element {
  const size: Size = {
    width: Math.max(NARROWEST_NODE, board.width * CELL + 2 * PADDING),
    height: board.height * CELL + PADDING + CAPTION,
  };
  const middle = ({ x }: PlacedNode): number => (x + 0.5) * (size.width + GAP_ACROSS);
  const top = ({ depth }: PlacedNode): number => GAP_DOWN / 2 + depth * (size.height + GAP_DOWN);

  const { nodes, step } = moment;
  const frame = useRef<HTMLDivElement>(null);
  const latest = nodes.find(({ node }) => node.pickedAt === step);
  const [latestX, latestY] = latest ? [middle(latest), top(latest) + size.height] : [0, 0];
  useLayoutEffect(() => {
    const { clientWidth = 0, clientHeight = 0 } = frame.current ?? {};
    frame.current?.scrollTo(latestX - clientWidth / 2, latestY - clientHeight * 0.6);
  }, [latestX, latestY, fits]);
  const width = Math.max(...nodes.map(middle)) + (size.width + GAP_ACROSS) / 2;
  const height = Math.max(...nodes.map(top)) + size.height + GAP_DOWN / 2;

  return (
    <div ref={frame} class="tree" tabIndex={0} role="group" aria-label="Search tree">
      <svg
        role="img"
        aria-label={`A tree of ${counted(nodes.length, "board")}`}
        class={fits ? "fitted" : undefined}
        viewBox={`0 0 ${width} ${height}`}
        width={width}
        height={height}
      >
        {nodes.map((placed) => (
          <g key={placed.node.id} class={placed.standing}>
            {placed.parent && (
              <line
                x1={middle(placed.parent)}
                y1={top(placed.parent) + size.height}
                x2={middle(placed)}
                y2={top(placed)}
              />
            )}
            <g transform={`translate(${middle(placed)} ${top(placed)})`}>
              <NodePicture node={placed.node} columns={board.width} {...size} />
            </g>
          </g>
        ))}
      </svg>
    </div>
  );
}

/** Its origin is the middle of its top edge. It is drawn once, and not again at each step. */
function NodePicture(props: Size & { node: TreeNode; columns: number }): JSX.Element {
  const { node, columns, width, height } = props;
  return useMemo(
    () => (
      <>
        <rect class="card" x={-width / 2} width={width} height={height} rx={6} />
        {node.tiles.map((tile, cell) => {
          const x = ((cell % columns) - columns / 2) * CELL;
          const y = PADDING + Math.floor(cell / columns) * CELL;
          return tile === BLANK ? (
            <rect class="blank" x={x + 3} y={y + 3} width={CELL - 6} height={CELL - 6} rx={2} />
          ) : (
            <text x={x + CELL / 2} y={y + CELL / 2}>
              {tile ?? "·"}
            </text>
          );
        })}
        <text class="parts" y={height - 21}>
          g {node.g} h {node.h}
        </text>
        <text class="sum" y={height - 9}>
          f {node.f}
        </text>
      </>
    ),
    [node, columns, width, height],
  );
}
