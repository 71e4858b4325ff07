import type { JSX } from "preact";
import { useCallback, useEffect, useMemo } from "preact/hooks";
import type { Engine } from "../../engine/engine";
import { isUnknown, type Unknown } from "../../engine/records";
import { useAnswer } from "../../engine/useAnswer";
import { Notice } from "../../ui/Notice";
import { TaskStatus } from "../../ui/TaskStatus";
import { figure } from "../../ui/words";
import type { Board } from "../board";
import { request, type Evaluated, type Solved } from "../records";
import { ALL_HEURISTICS, HEURISTICS, SEARCHES, compareOptions } from "./setup";
import type { Heuristic, Search } from "./setup";

const SECONDS_FOR_EACH = 3;

interface Row {
  heuristic: Heuristic;
  estimate: number | undefined;
  record: Solved | Unknown;
}

interface Props {
  /** It must be solvable. */
  board: Board;
  search: Search;
}

async function compare(props: Props, engine: Engine, show: (rows: Row[]) => void): Promise<Row[]> {
  const { board, search } = props;
  const { values } = await engine.ask<Evaluated>(request("heuristics", { input: board }));
  const rows: Row[] = [];
  for (const heuristic of ALL_HEURISTICS) {
    const question = request("compare", compareOptions(board, search, heuristic));
    const record = await engine.attempt<Solved>(question, SECONDS_FOR_EACH);
    rows.push({ heuristic, estimate: values[heuristic], record });
    show([...rows]);
  }
  return rows;
}

/** The whole search, once with each heuristic. */
export function Comparison({ board, search }: Props): JSX.Element {
  const subject = useMemo(() => ({ board, search }), [board, search]);
  const { task, answer: rows = [], ask } = useAnswer<Row[]>(subject);
  const run = useCallback(() => {
    ask("Comparing", (engine, show) => compare(subject, engine, show));
  }, [subject, ask]);
  useEffect(run, [run]);

  const most = Math.max(1, ...rows.map(({ record }) => expansions(record)));
  return (
    <Notice title={`${SEARCHES[search].name} with every heuristic`}>
      <table class="comparison">
        <thead>
          <tr>
            <th scope="col">Heuristic</th>
            <th scope="col">h at the start</th>
            <th scope="col">Moves</th>
            <th scope="col">Boards expanded</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ heuristic, estimate, record }) => (
            <tr>
              <th scope="row">{HEURISTICS[heuristic]}</th>
              <td>{estimate}</td>
              <td>{isUnknown(record) ? "?" : `${record.length}${record.optimal ? "" : "*"}`}</td>
              <td class="bar" style={{ "--share": expansions(record) / most }}>
                {isUnknown(record) ? `out of ${record.reason}` : figure(expansions(record))}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="quiet">
        * Not proved to be the fewest. Inversions can overestimate; the others never do. Each search
        gets {SECONDS_FOR_EACH} seconds.
      </p>
      <TaskStatus task={task} />
      {task.state.kind === "stopped" && (
        <button type="button" onClick={run}>
          Compare again
        </button>
      )}
    </Notice>
  );
}

function expansions(record: Solved | Unknown): number {
  return isUnknown(record) ? 0 : (record.expanded ?? 0);
}
