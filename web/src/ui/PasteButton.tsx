import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Engine } from "../engine/engine";
import type { Request } from "../engine/protocol";
import { isError, Refusal, type BaseRecord, type ErrorRecord } from "../engine/records";
import { useAnswer } from "../engine/useAnswer";
import type { Reading } from "../state/Workspace";
import { Dialog } from "./Dialog";
import { ProblemNotice } from "./Notice";
import { TaskStatus } from "./TaskStatus";
import { isForForm } from "./useKeys";

const MOST_PUZZLES_LISTED = 200;

/** A record of `convert`, which holds a puzzle. */
export interface Converted extends BaseRecord {
  status: "converted";
  id: string | number;
  title?: string;
}

interface Props<T> {
  /** What may be pasted. */
  help: string;
  example: string;
  /** The `convert` request, less its input. */
  request: Request;
  toState: (record: Converted, engine: Engine) => T | Promise<T>;
  onOpen: (reading: Reading<T>) => void;
  /** Fields for the request's options, which are needed where a text has two meanings. */
  children: ComponentChildren;
  /** Empties those fields. What was said of one text must not pass on to the next, out of sight. */
  onReset: () => void;
}

/** Reads whatever the library reads. Pasting anywhere on the page opens it too. */
export function PasteButton<T>(props: Props<T>): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const [text, setText] = useState("");
  const { task, answer: batch, ask, dismiss } = useAnswer<(Converted | ErrorRecord)[]>(text);

  useEffect(() => {
    function paste(event: ClipboardEvent): void {
      const pasted = event.clipboardData?.getData("text");
      if (pasted && !isForForm(event)) {
        event.preventDefault();
        setText(pasted);
        setOpen(true);
      }
    }
    document.addEventListener("paste", paste);
    return () => document.removeEventListener("paste", paste);
  }, []);

  function close(): void {
    setOpen(false);
    dismiss();
  }

  async function open(record: Converted, engine: Engine): Promise<void> {
    props.onOpen({ state: await props.toState(record, engine), warnings: record.warnings });
    props.onReset();
    setText("");
    setOpen(false);
  }

  function read(): void {
    ask("Reading", async (engine) => {
      const request = { ...props.request, input: text };
      const records = await engine.list<Converted>(request, { records: MOST_PUZZLES_LISTED });
      const [first] = records;
      if (first === undefined) {
        throw new Refusal({ message: "there is no puzzle in this text" });
      }
      if (records.length === 1 && !isError(first)) {
        await open(first, engine);
        return [];
      }
      return records;
    });
  }

  const errors = batch?.filter(isError) ?? [];
  const puzzles = batch?.filter((record) => record.status === "converted") ?? [];
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        Paste
      </button>
      {isOpen && (
        <Dialog title="Paste a puzzle" onClose={close} onSubmit={read}>
          <label class="field wide">
            {props.help}
            <textarea
              required
              rows={7}
              wrap="off"
              spellcheck={false}
              autocapitalize="off"
              placeholder={props.example}
              value={text}
              onInput={(event) => setText(event.currentTarget.value)}
            />
          </label>
          {errors.map((error) => (
            <ProblemNotice problem={error} />
          ))}
          <TaskStatus task={task} />
          {puzzles.length > 0 && (
            <fieldset class="row batch">
              <legend>
                {batch?.length === MOST_PUZZLES_LISTED
                  ? `Choose one of the first ${MOST_PUZZLES_LISTED} puzzles`
                  : "Choose a puzzle"}
              </legend>
              {puzzles.map((record) => (
                <button
                  type="button"
                  onClick={() => task.start("Opening", (engine) => open(record, engine))}
                >
                  {record.title ?? record.id}
                </button>
              ))}
            </fieldset>
          )}
          <details open={errors.length > 0 || undefined}>
            <summary>If the text does not say</summary>
            <div class="fields">{props.children}</div>
          </details>
          <button class="primary">Open</button>
        </Dialog>
      )}
    </>
  );
}
