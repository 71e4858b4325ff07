import type { JSX } from "preact";
import { useCallback, useEffect, useState } from "preact/hooks";
import { useAnswer } from "../../engine/useAnswer";
import type { Editor, ViewDefinition } from "../../state/Workspace";
import { Select } from "../../ui/fields";
import { Stepper } from "../../ui/Stepper";
import { TaskStatus } from "../../ui/TaskStatus";
import { Toolbar } from "../../ui/Toolbar";
import { boardIn, type Board } from "../board";
import { goalName } from "../goal";
import { NewBoardButton } from "../NewBoardButton";
import { PasteBoardButton } from "../PasteBoardButton";
import { Comparison } from "./Comparison";
import { SearchPane } from "./SearchPane";
import { ALL_HEURISTICS, ALL_SEARCHES, HEURISTICS, linkOf, LONGEST_SIDE } from "./setup";
import { SEARCHES, setupFor, setupSchema, type Heuristic, type Setup } from "./setup";
import { trace, type Trace } from "./trace";

/** Near enough to its goal for the whole tree to be read, and far enough to tell heuristics apart. */
const FIRST_BOARD: Board = {
  width: 3,
  height: 3,
  tiles: [1, 3, 6, 4, 0, 8, 7, 2, 5],
  goal: "blank-last",
};

const HEURISTIC_CHOICES = ALL_HEURISTICS.map((name) => [name, HEURISTICS[name]] as const);

export const watchView: ViewDefinition<Setup> = {
  view: "watch",
  puzzle: "npuzzle",
  schema: setupSchema,
  first: () => Promise.resolve(setupFor(FIRST_BOARD, {})),
  toLink: linkOf,
  fromLink: (record, _engine, fields) => setupFor(boardIn(record), fields),
  Component: WatchView,
};

interface Pane {
  title: string;
  trace: Trace;
}

function WatchView({ editor }: { editor: Editor<Setup> }): JSX.Element {
  const setup = editor.state;
  const { board, search } = setup;
  const takesHeuristic = search !== "bfs";
  const { task, answer: panes, ask } = useAnswer<Pane[]>(setup);
  const [step, setStep] = useState(0);

  const run = useCallback(() => {
    setStep(1);
    ask("Searching", async (engine) => {
      const heuristics = takesHeuristic ? [setup.heuristic, setup.beside] : [setup.heuristic];
      const found: Pane[] = [];
      for (const heuristic of new Set(heuristics.filter((name) => name !== undefined))) {
        const title = SEARCHES[search].name + (takesHeuristic ? ` · ${HEURISTICS[heuristic]}` : "");
        found.push({ title, trace: await trace(board, search, heuristic, engine) });
      }
      return found;
    });
  }, [setup, board, search, takesHeuristic, ask]);
  useEffect(run, [run]);

  function choose(choice: Partial<Setup>): void {
    editor.change((now) => ({ ...now, ...choice }));
  }

  return (
    <div class="view watching">
      <Toolbar
        title="Watch a search"
        subtitle={`${board.width}×${board.height} · ${goalName(board)}`}
      >
        <NewBoardButton
          like={board}
          walk={10}
          maxSide={LONGEST_SIDE}
          onMade={(made) => editor.open({ state: setupFor(made, setup), warnings: [] })}
        />
        <PasteBoardButton toState={(pasted) => setupFor(pasted, setup)} onOpen={editor.open} />
      </Toolbar>

      <div class="choices">
        <Select
          label="Search"
          value={search}
          choices={ALL_SEARCHES.map((name) => [name, SEARCHES[name].name] as const)}
          onChange={(chosen) => choose({ search: chosen })}
        />
        {takesHeuristic && (
          <>
            <Select
              label="Heuristic"
              value={setup.heuristic}
              choices={HEURISTIC_CHOICES}
              onChange={(heuristic) => choose({ heuristic })}
            />
            <Select<Heuristic | "">
              label="Side by side with"
              value={setup.beside ?? ""}
              choices={[["", "Nothing"], ...HEURISTIC_CHOICES]}
              onChange={(beside) => choose({ beside: beside || undefined })}
            />
          </>
        )}
        {panes && (
          <Stepper
            noun="Step"
            position={step}
            last={Math.max(...panes.map((pane) => pane.trace.picked.length))}
            speed={1}
            onMove={setStep}
          />
        )}
      </div>

      <TaskStatus task={task} />
      {task.state.kind === "stopped" && (
        <button type="button" onClick={run}>
          Search again
        </button>
      )}
      {panes && (
        <>
          <div class="panes">
            {panes.map((pane) => (
              <SearchPane {...pane} board={board} step={step} />
            ))}
          </div>
          <p class="legend">
            <span class="current">just expanded</span>
            <span class="expanded">expanded</span>
            <span class="waiting">waiting</span>
            <span class="dropped">cut off or outdone</span>
            <span class="solution">the solution</span>
          </p>
          <p class="quiet">
            g is the number of moves from the start, and h the heuristic's guess at those that are
            left. {SEARCHES[search].name} {SEARCHES[search].rule}.
          </p>
          {takesHeuristic && <Comparison board={board} search={search} />}
        </>
      )}
    </div>
  );
}
