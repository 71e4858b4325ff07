import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { useAnswer } from "../../engine/useAnswer";
import type { Editor } from "../../state/Workspace";
import { TextField } from "../../ui/fields";
import { IconButton } from "../../ui/Icon";
import { Notice } from "../../ui/Notice";
import { TaskStatus } from "../../ui/TaskStatus";
import type { Puzzle } from "../puzzle";
import { request } from "../records";

const EXAMPLES = [
  ["r1c1 < r1c2", "Row 1, column 1 is lower than its neighbour."],
  ["r2c2 mod 2 = 0", "A tower is even."],
  ["top[1] + left[2] = 5", "Two counts add up to 5."],
  ["all_different([r1c1, r2c2, r3c3])", "Three towers differ."],
  ["seen([grid[i, i] | i in 1..n]) = 3", "Three towers are seen along the diagonal."],
  ["forall(i in 1..n)(top[i] = left[i])", "The top and the left have the same counts."],
] as const;

/** The puzzle's constraints, which the page calls extra rules. */
export function Constraints({ editor }: { editor: Editor<Puzzle> }): JSX.Element {
  const puzzle = editor.state;
  const [draft, setDraft] = useState("");
  /** The constraint that the draft will replace. */
  const [edited, setEdited] = useState<string>();
  const { task } = useAnswer(draft);
  const form = useRef<HTMLFormElement>(null);

  function offer(text: string): void {
    setDraft(text);
    form.current?.querySelector("input")?.focus();
  }
  function edit(constraint: string): void {
    setEdited(constraint);
    offer(constraint);
  }
  function clear(): void {
    setEdited(undefined);
    setDraft("");
  }
  function remove(constraint: string): void {
    editor.change((now) => ({ ...now, where: now.where.filter((other) => other !== constraint) }));
  }
  function submit(event: Event): void {
    event.preventDefault();
    const constraint = draft.trim();
    if (constraint === "") {
      return;
    }
    task.start("Reading the rule", async (engine) => {
      const others = puzzle.where.filter((other) => other !== edited);
      const input = { ...puzzle, where: others };
      await engine.ask(request("convert", { input, where: [constraint] }));
      editor.change((now) => {
        const replaced = now.where.map((other) => (other === edited ? constraint : other));
        return { ...now, where: [...new Set([...replaced, constraint])] };
      });
      clear();
    });
  }

  return (
    <Notice title="Extra rules">
      {puzzle.where.map((constraint) => (
        <div class="constraint">
          <code>{constraint}</code>
          <IconButton icon="pencil" label={`Edit ${constraint}`} onClick={() => edit(constraint)} />
          <IconButton
            icon="close"
            label={`Remove ${constraint}`}
            onClick={() => remove(constraint)}
          />
        </div>
      ))}
      <form ref={form} class="constraint" onSubmit={submit}>
        <TextField
          label={edited === undefined ? "New rule" : "Changed rule"}
          example="r1c1 < r1c2"
          value={draft}
          onChange={setDraft}
        />
        <button>{edited === undefined ? "Add" : "Save"}</button>
        {edited !== undefined && (
          <IconButton icon="close" label="Keep the old rule" onClick={clear} />
        )}
      </form>
      <TaskStatus task={task} />
      <details>
        <summary>Examples</summary>
        <div class="examples">
          {EXAMPLES.map(([constraint, meaning]) => (
            <button type="button" onClick={() => offer(constraint)}>
              <code>{constraint}</code>
              {meaning}
            </button>
          ))}
        </div>
      </details>
    </Notice>
  );
}
