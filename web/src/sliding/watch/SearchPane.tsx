import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Checkbox } from "../../ui/fields";
import { counted } from "../../ui/words";
import type { Board } from "../board";
import { MiniBoard } from "../MiniBoard";
import { momentAt, type Moment } from "./moment";
import { MOST_EXPANSIONS, type Trace } from "./trace";
import { TreePicture } from "./TreePicture";

const MOST_OF_THE_FRONTIER_SHOWN = 12;

interface Props {
  title: string;
  board: Board;
  trace: Trace;
  step: number;
}

/** One search at one step: what has just happened, the tree, and the frontier. */
export function SearchPane({ title, board, trace, step }: Props): JSX.Element {
  const moment = momentAt(trace, step);
  const { frontier } = moment;
  const [fits, setFits] = useState(false);
  const unshown = frontier.length - MOST_OF_THE_FRONTIER_SHOWN;
  return (
    <section class="notice pane" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <Checkbox label="Whole tree" value={fits} onChange={setFits} />
      </header>
      <p class="story" role="status">
        {story(trace, moment)}
      </p>
      <TreePicture board={board} moment={moment} fits={fits} />
      <h3>
        {trace.search === "idastar" ? "Stack" : "Frontier"}: {counted(frontier.length, "board")}
        {frontier.length > 1 && <span class="quiet">, the next first</span>}
      </h3>
      <ol class="frontier" tabIndex={0} aria-label="Frontier">
        {frontier.slice(0, MOST_OF_THE_FRONTIER_SHOWN).map((node) => (
          <li key={node.id}>
            <MiniBoard label="Board" tiles={node.tiles} width={board.width} />
            <span class="quiet">
              g {node.g} h {node.h}
            </span>
            <b>f {node.f}</b>
          </li>
        ))}
        {unshown > 0 && <li class="quiet">and {unshown} more</li>}
      </ol>
    </section>
  );
}

function story({ search, picked, solution }: Trace, moment: Moment): string {
  const node = picked[moment.step - 1];
  if (!node) {
    return "Only the start is waiting. Step forward to expand it.";
  }
  if (solution && moment.isAtGoal) {
    const proof = solution.optimal ? "which is the fewest" : "not proved to be the fewest";
    const expansions = counted(moment.step - 1, "expansion");
    return `The goal is reached after ${expansions}: ${counted(solution.length, "move")}, ${proof}.`;
  }
  const iteration = search === "idastar" ? `Iteration ${moment.iteration}. ` : "";
  const children = counted(node.children.length, "board");
  const end = moment.step === MOST_EXPANSIONS ? " The search goes on, but no more is drawn." : "";
  return `${iteration}Expanding a board with g ${node.g}, h ${node.h} and f ${node.f} adds ${children}.${end}`;
}
