import type { JSX } from "preact";

/** Strokes on a square of 24. */
const PATHS = {
  undo: "M9 5 4 10l5 5M4 10h11a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5M20 10H9a5 5 0 0 0 0 10h3",
  pencil: "m4 20 1-5L16 4l4 4L9 19zM13 7l4 4",
  erase: "M9 5h12v14H9l-6-7zM12 9l6 6M18 9l-6 6",
  close: "m6 6 12 12M18 6 6 18",
  play: "M7 4v16l13-8z",
  pause: "M8 5v14M16 5v14",
  back: "m15 5-7 7 7 7",
  forward: "m9 5 7 7-7 7",
  first: "M6 5v14M18 5l-7 7 7 7",
  last: "M18 5v14M6 5l7 7-7 7",
  theme: "M12 3a9 9 0 1 0 9 9 7 7 0 0 1-9-9z",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface ButtonProps {
  icon: IconName;
  label: string;
  /** Without one the button is dimmed. It keeps the focus, which a disabled one would drop. */
  onClick: (() => void) | undefined;
}

export function IconButton({ icon, label, onClick }: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={label}
      title={label}
      aria-disabled={!onClick}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}
