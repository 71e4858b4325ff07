import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Engine } from "../engine/engine";
import { useAnswer } from "../engine/useAnswer";
import { Dialog } from "../ui/Dialog";
import { NumberField, Select } from "../ui/fields";
import { TaskStatus } from "../ui/TaskStatus";
import { boardIn, rowsOf, type Board } from "./board";
import { GoalField } from "./GoalField";
import { request } from "./records";

/** Random moves from the goal. With none, every solvable board is as likely as any other. */
const WALKS = [
  [0, "Fully"],
  [6, "6 moves"],
  [10, "10 moves"],
  [16, "16 moves"],
  [30, "30 moves"],
  [60, "60 moves"],
] as const;

interface Scramble {
  width: number;
  height: number;
  goal: Board["goal"];
  walk: number;
}

export async function scrambled(scramble: Scramble, engine: Engine): Promise<Board> {
  const { width, height, goal, walk } = scramble;
  const options = { size: [width, height], goal, walk: walk || null };
  return boardIn(await engine.ask(request("generate", options)));
}

function goalText({ goal, width }: Board): string {
  if (typeof goal === "string") {
    return goal;
  }
  const rows = rowsOf(goal, width).map((row) => row.map((tile) => tile ?? "*").join(" "));
  return rows.join("/");
}

interface Props {
  /** The form starts with this board's size and goal. */
  like: Board;
  walk: number;
  maxSide: number;
  onMade: (board: Board, engine: Engine) => Promise<void> | void;
}

export function NewBoardButton({ like, walk, maxSide, onMade }: Props): JSX.Element {
  const [form, setForm] = useState<Scramble & { goal: string }>();
  const { task } = useAnswer(form);

  function open(): void {
    setForm({ width: like.width, height: like.height, goal: goalText(like), walk });
  }
  function submit(scramble: Scramble): void {
    task.start("Scrambling", async (engine) => {
      await onMade(await scrambled(scramble, engine), engine);
      setForm(undefined);
    });
  }

  return (
    <>
      <button type="button" onClick={open}>
        New board
      </button>
      {form && (
        <Dialog title="New board" onClose={() => setForm(undefined)} onSubmit={() => submit(form)}>
          <div class="fields">
            <NumberField
              label="Width"
              min={2}
              max={maxSide}
              value={form.width}
              onChange={(width) => setForm({ ...form, width })}
            />
            <NumberField
              label="Height"
              min={2}
              max={maxSide}
              value={form.height}
              onChange={(height) => setForm({ ...form, height })}
            />
            <Select
              label="Scrambled"
              value={form.walk}
              choices={WALKS}
              onChange={(moves: number) => setForm({ ...form, walk: moves })}
            />
            <GoalField goal={form.goal} onChange={(goal = "") => setForm({ ...form, goal })} />
          </div>
          <TaskStatus task={task} />
          <button class="primary">Start</button>
        </Dialog>
      )}
    </>
  );
}
