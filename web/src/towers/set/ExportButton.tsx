import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Engine } from "../../engine/engine";
import type { BaseRecord, DocumentRecord } from "../../engine/records";
import { useAnswer } from "../../engine/useAnswer";
import { CopyButton } from "../../ui/CopyButton";
import { Dialog } from "../../ui/Dialog";
import { Select } from "../../ui/fields";
import { TaskStatus } from "../../ui/TaskStatus";
import { puzzleText, type Puzzle } from "../puzzle";
import { request } from "../records";

/** A formula may have many megabytes, which a text box takes long to lay out. */
const CHARACTERS_SHOWN = 20_000;

const TARGETS = {
  text: { words: "Text", command: "convert" },
  puzzlink: { words: "puzz.link address", command: "convert" },
  tatham: { words: "Game ID for Tatham's Towers", command: "convert" },
  json: { words: "JSON", command: "convert" },
  pdf: { words: "PDF, with the answer", command: "convert" },
  svg: { words: "SVG picture", command: "convert" },
  dimacs: { words: "DIMACS, for SAT solvers", command: "encode" },
  smtlib: { words: "SMT-LIB, for SMT solvers", command: "encode" },
  minizinc: { words: "MiniZinc model", command: "encode" },
};
type Target = keyof typeof TARGETS;

type Exported = BaseRecord & Partial<Pick<DocumentRecord, "extension" | "text" | "base64">>;

async function exported(puzzle: Puzzle, to: Target, engine: Engine): Promise<Exported> {
  const record = await engine.ask<Exported>(request(TARGETS[to].command, { input: puzzle, to }));
  if (to === "json") {
    return { ...record, extension: "json", text: puzzleText(puzzle) };
  }
  return record;
}

function download({ extension = "txt", text = "", base64 }: Exported): void {
  const content = base64 ? Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)) : text;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = `towers.${extension}`;
  link.click();
  URL.revokeObjectURL(link.href);
}

export function ExportButton({ puzzle }: { puzzle: Puzzle }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        Export
      </button>
      {isOpen && <ExportDialog puzzle={puzzle} onClose={() => setOpen(false)} />}
    </>
  );
}

function ExportDialog({ puzzle, onClose }: { puzzle: Puzzle; onClose: () => void }): JSX.Element {
  const [target, setTarget] = useState<Target>("text");
  const { task, answer: file, ask } = useAnswer<Exported>(target);
  useEffect(() => {
    ask("Writing", (engine) => exported(puzzle, target, engine));
  }, [puzzle, target, ask]);

  const targets = Object.keys(TARGETS) as Target[];
  const text = file?.text;
  return (
    <Dialog title="Export" onClose={onClose}>
      <Select
        label="Format"
        value={target}
        choices={targets.map((to) => [to, TARGETS[to].words] as const)}
        onChange={setTarget}
      />
      <TaskStatus task={task} />
      {file?.warnings.map((warning) => (
        <p class="notice warning sentence">{warning}</p>
      ))}
      {text !== undefined && (
        <label class="field wide">
          {text.length > CHARACTERS_SHOWN ? "The start of the file" : "The file"}
          <textarea readOnly rows={10} wrap="off" value={text.slice(0, CHARACTERS_SHOWN)} />
        </label>
      )}
      {file && (
        <div class="row">
          <button type="button" class="primary" onClick={() => download(file)}>
            Download
          </button>
          {text !== undefined && <CopyButton label="Copy" text={() => text} />}
        </div>
      )}
    </Dialog>
  );
}
