import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Select } from "./fields";
import { IconButton } from "./Icon";
import { useShortcuts } from "./useKeys";
import { figure } from "./words";

const FASTEST = 1_000_000;
const STEPS_A_SECOND = [0.5, 1, 2, 4, 10, 30, 100, 300, 1000, 10_000, 100_000, FASTEST];
const SHORTEST_TICK_MILLISECONDS = 30;

interface Props {
  /** What one step is called. */
  noun: string;
  /** From 0 to `last`. */
  position: number;
  last: number;
  onMove: (position: number) => void;
  /** It starts at the nearest speed that is no slower than so many steps a second. */
  speed: number;
  startsPlaying?: boolean;
}

/** Play, pause, step and speed. The left and right arrow keys step too. */
export function Stepper(props: Props): JSX.Element {
  const { noun, position, last, onMove } = props;
  const [speed, setSpeed] = useState(
    STEPS_A_SECOND.find((steps) => steps >= props.speed) ?? FASTEST,
  );
  const [isOn, setOn] = useState(props.startsPlaying ?? false);
  const isPlaying = isOn && position < last;

  useEffect(() => {
    if (!isPlaying) {
      return undefined;
    }
    const tick = Math.max(1000 / speed, SHORTEST_TICK_MILLISECONDS);
    const stride = Math.round((speed * tick) / 1000);
    const timer = setTimeout(() => onMove(Math.min(position + stride, last)), tick);
    return () => clearTimeout(timer);
  }, [isPlaying, speed, position, last, onMove]);

  function goTo(target: number): void {
    setOn(false);
    onMove(target);
  }
  function goingTo(target: number): (() => void) | undefined {
    const isOther = target >= 0 && target <= last && target !== position;
    return isOther ? () => goTo(target) : undefined;
  }
  function toggle(): void {
    if (position === last) {
      onMove(0);
    }
    setOn(!isPlaying);
  }
  useShortcuts({
    ArrowLeft: () => goingTo(position - 1)?.(),
    ArrowRight: () => goingTo(position + 1)?.(),
  });

  // A speed at which the whole would be over in a moment is of no use.
  const speeds = STEPS_A_SECOND.filter((steps) => steps <= Math.max(last, 10, speed));
  const place = `${noun} ${figure(position)} of ${figure(last)}`;
  return (
    <div class="stepper" role="group" aria-label="Steps">
      <div class="row">
        <IconButton icon="first" label="To the start" onClick={goingTo(0)} />
        <IconButton icon="back" label="Step back" onClick={goingTo(position - 1)} />
        <IconButton
          icon={isPlaying ? "pause" : "play"}
          label={isPlaying ? "Pause" : "Play"}
          onClick={toggle}
        />
        <IconButton icon="forward" label="Step forward" onClick={goingTo(position + 1)} />
        <IconButton icon="last" label="To the end" onClick={goingTo(last)} />
      </div>
      <Select
        label="Speed"
        value={speed}
        choices={speeds.map((steps) => [steps, `${figure(steps)}/s`] as const)}
        onChange={setSpeed}
      />
      <label class="position">
        <span>{place}</span>
        <input
          type="range"
          min={0}
          max={last}
          value={position}
          onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
        />
      </label>
    </div>
  );
}
