// Gives a view its state: from a link, from storage, or new. It keeps all three in step.
//
// A new puzzle is one more step of the timeline, so undo brings back whatever it replaced.

import type { ComponentType, JSX } from "preact";
import { useCallback, useLayoutEffect, useRef, useState } from "preact/hooks";
import type * as v from "valibot";
import type { Engine } from "../engine/engine";
import type { Request } from "../engine/protocol";
import { Refusal, type BaseRecord } from "../engine/records";
import { useTask } from "../engine/useTask";
import { Notice, ProblemNotice } from "../ui/Notice";
import { TaskStatus } from "../ui/TaskStatus";
import { hashOf, LINK_VERSION, showInAddressBar } from "./link";
import type { LinkFields, Route, View } from "./link";
import { load, save } from "./storage";
import { advance, redo, timelineSchema, trimmed, undo, type Timeline } from "./timeline";

/** A state that was read from a text, and the library's warnings about that text. */
export interface Reading<T> {
  state: T;
  warnings: string[];
}

/** What a view can do with its state. */
export interface Editor<T> {
  state: T;
  /** Says whether the edit has made a new state, which is then a step to undo. */
  change: (edit: (state: T) => T) => boolean;
  /** Like `change`, but in the place of the last one. */
  amend: (edit: (state: T) => T) => boolean;
  open: (reading: Reading<T>) => void;
  undo: (() => void) | undefined;
  redo: (() => void) | undefined;
}

export interface ViewDefinition<T> {
  view: View;
  puzzle: Request["puzzle"];
  schema: v.GenericSchema<unknown, T>;
  /** The state of a first visit. */
  first: (engine: Engine) => Promise<T>;
  toLink: (state: T) => LinkFields;
  /** The record holds the link's puzzle. */
  fromLink: (record: BaseRecord, engine: Engine, fields: LinkFields) => T | Promise<T>;
  Component: ComponentType<{ editor: Editor<T> }>;
}

interface Props<T> {
  definition: ViewDefinition<T>;
  route: Route;
}

export function Workspace<T extends object>({ definition, route }: Props<T>): JSX.Element {
  const [timeline, setTimeline] = useState(() =>
    load(definition.view, timelineSchema(definition.schema)),
  );
  // Several keys may be pressed between two renderings, and each must build on the one before.
  const latest = useRef(timeline);
  const [warnings, setWarnings] = useState<string[]>([]);
  const [isSaved, setSaved] = useState(true);
  const opening = useTask();
  const { start, cancel } = opening;

  const keep = useCallback(
    (next: Timeline<T>) => {
      latest.current = next;
      setTimeline(next);
      setSaved(save(definition.view, trimmed(next)));
    },
    [definition],
  );
  const commit = useCallback(
    (next: Timeline<T>) => {
      keep(next);
      showInAddressBar(linkTo(definition, next.present));
    },
    [definition, keep],
  );

  useLayoutEffect(() => {
    start("Opening", async (engine) => {
      try {
        const reading = await readLink(definition, route, latest.current, engine);
        setWarnings(reading?.warnings ?? []);
        const current = latest.current;
        if (current && (!reading || reading.state === current.present)) {
          commit(current);
        } else {
          commit(advance(current, reading?.state ?? (await definition.first(engine))));
        }
      } catch (error) {
        // A bad link stays in the address bar to be mended, and the view opens all the same.
        if (error instanceof Refusal && !latest.current) {
          keep(advance(undefined, await definition.first(engine)));
        }
        throw error;
      }
    });
  }, [definition, route, start, keep, commit]);

  function update(step: (current: Timeline<T>) => Timeline<T>): void {
    if (latest.current) {
      cancel();
      commit(step(latest.current));
    }
  }
  function change(edit: (state: T) => T): boolean {
    const present = latest.current?.present;
    const next = present && edit(present);
    if (!next || next === present) {
      return false;
    }
    update((current) => advance(current, next));
    return true;
  }
  const editor: Editor<T> | undefined = timeline && {
    state: timeline.present,
    change,
    amend: (edit) => {
      update((current) => ({ ...undo(current), future: [] }));
      return change(edit);
    },
    open: (reading) => {
      update((current) => advance(current, reading.state));
      setWarnings(reading.warnings);
    },
    undo: timeline.past.length > 0 ? () => update(undo) : undefined,
    redo: timeline.future.length > 0 ? () => update(redo) : undefined,
  };

  return (
    <>
      <div class="banners">
        {opening.state.kind === "failed" && route.fields ? (
          <ProblemNotice title="This link could not be opened" problem={opening.state.problem} />
        ) : (
          <TaskStatus task={opening} />
        )}
        {warnings.length > 0 && (
          <Notice tone="warning" title="Read with a warning" onClose={() => setWarnings([])}>
            {warnings.map((warning) => (
              <p class="sentence">{warning}</p>
            ))}
          </Notice>
        )}
      </div>
      {editor && <definition.Component editor={editor} />}
      {!isSaved && (
        <p class="footnote">This browser keeps nothing for the page, so a reload starts over.</p>
      )}
    </>
  );
}

function linkTo<T>(definition: ViewDefinition<T>, state: T): string {
  return hashOf(definition.view, definition.toLink(state));
}

/** What the route carries, if anything. A puzzle that was begun earlier goes on where it was left. */
async function readLink<T>(
  definition: ViewDefinition<T>,
  route: Route,
  timeline: Timeline<T> | undefined,
  engine: Engine,
): Promise<Reading<T> | undefined> {
  if (!route.fields) {
    return undefined;
  }
  if (route.version !== LINK_VERSION) {
    throw new Refusal({ message: "it was made by a later version of ziggusat than this page" });
  }
  const input = route.fields.puzzle;
  const record = await engine.ask({ puzzle: definition.puzzle, command: "convert", input });
  const linked = await definition.fromLink(record, engine, route.fields);
  const link = linkTo(definition, linked);
  const states = timeline ? [...timeline.past, timeline.present] : [];
  const begun = states.findLast((state) => linkTo(definition, state) === link);
  return { state: begun ?? linked, warnings: record.warnings };
}
