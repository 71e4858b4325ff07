// A player's question about a game, and the place that they have reached in its answer.

import { useCallback, useState } from "preact/hooks";
import type { Engine } from "./engine";
import { useAnswer } from "./useAnswer";
import type { Task } from "./useTask";

interface Consulting<G, A> {
  task: Task;
  advice: A | undefined;
  consult: (label: string, question: (game: G, engine: Engine) => Promise<A>) => void;
  dismiss: () => void;
  /** For advice that has steps. Each question puts it back to 0. */
  position: number;
  setPosition: (position: number) => void;
}

export function useAdvice<G, A>(game: G): Consulting<G, A> {
  const { task, answer: advice, ask, dismiss } = useAnswer<A>(game);
  const [position, setPosition] = useState(0);
  const consult = useCallback<Consulting<G, A>["consult"]>(
    (label, question) => {
      setPosition(0);
      ask(label, (engine) => question(game, engine));
    },
    [game, ask],
  );
  return { task, advice, consult, dismiss, position, setPosition };
}
