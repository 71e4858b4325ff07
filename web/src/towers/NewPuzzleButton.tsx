import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Engine } from "../engine/engine";
import { Refusal, type BaseRecord } from "../engine/records";
import { useAnswer } from "../engine/useAnswer";
import { range } from "../range";
import { Dialog } from "../ui/Dialog";
import { Select, type Choices } from "../ui/fields";
import { TaskStatus } from "../ui/TaskStatus";
import { MAX_SIZE, type Puzzle, type Rules } from "./puzzle";
import { request, type Generated, type Impossible, type Level } from "./records";
import { fitted, RulesFields } from "./RulesFields";

const SMALLEST_SIZE = 3;

export interface Recipe {
  size: number;
  /** `empty` is a grid without clues. */
  level: Level | "empty";
  rules: Rules;
}

/** A record that holds the new puzzle. */
export async function make({ size, level, rules }: Recipe, engine: Engine): Promise<BaseRecord> {
  if (level === "empty") {
    return engine.ask(request("convert", { size, ...rules }));
  }
  const record = await engine.ask<Generated | Impossible>(
    request("generate", { size, level, ...rules }),
  );
  if (record.status === "impossible") {
    throw new Refusal({ message: record.reason ?? "there is no such puzzle" });
  }
  return record;
}

interface Props {
  /** The form starts with this puzzle's size and rules. */
  like: Puzzle;
  level: Recipe["level"];
  levelLabel: string;
  levels: Choices<Recipe["level"]>;
  onMade: (record: BaseRecord) => void;
}

export function NewPuzzleButton({ like, level, levelLabel, levels, onMade }: Props): JSX.Element {
  const [recipe, setRecipe] = useState<Recipe>();
  const { task } = useAnswer(recipe);

  function open(): void {
    const size = Math.max(like.n, SMALLEST_SIZE);
    setRecipe({ size, level, rules: fitted(like, size) });
  }
  function submit(chosen: Recipe): void {
    task.start("Making a puzzle", async (engine) => {
      onMade(await make(chosen, engine));
      setRecipe(undefined);
    });
  }

  return (
    <>
      <button type="button" onClick={open}>
        New puzzle
      </button>
      {recipe && (
        <Dialog
          title="New puzzle"
          onClose={() => setRecipe(undefined)}
          onSubmit={() => submit(recipe)}
        >
          <div class="fields">
            <Select
              label="Size"
              value={recipe.size}
              choices={range(SMALLEST_SIZE, MAX_SIZE).map((n) => [n, `${n}×${n}`] as const)}
              onChange={(size) => setRecipe({ ...recipe, size, rules: fitted(recipe.rules, size) })}
            />
            <Select
              label={levelLabel}
              value={recipe.level}
              choices={levels}
              onChange={(chosen) => setRecipe({ ...recipe, level: chosen })}
            />
            <RulesFields
              n={recipe.size}
              rules={recipe.rules}
              onChange={(rules) => setRecipe({ ...recipe, rules })}
            />
          </div>
          <TaskStatus task={task} />
          <button class="primary">Start</button>
        </Dialog>
      )}
    </>
  );
}
