import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Dialog } from "./Dialog";

const MILLISECONDS_SHOWN = 2000;

interface Props {
  label: string;
  text: () => string;
}

/** Copies a text. Where the browser forbids that, as over plain HTTP, it shows the text instead. */
export function CopyButton({ label, text }: Props): JSX.Element {
  const [outcome, setOutcome] = useState<"copied" | "refused">();
  useEffect(() => {
    if (outcome !== "copied") {
      return undefined;
    }
    const timer = setTimeout(() => setOutcome(undefined), MILLISECONDS_SHOWN);
    return () => clearTimeout(timer);
  }, [outcome]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text());
      setOutcome("copied");
    } catch {
      setOutcome("refused");
    }
  }

  return (
    <>
      <button type="button" aria-live="polite" onClick={() => void copy()}>
        {outcome === "copied" ? "Copied" : label}
      </button>
      {outcome === "refused" && (
        <Dialog title={label} onClose={() => setOutcome(undefined)}>
          <label class="field wide">
            This browser does not let the page copy. Copy it from here.
            <textarea readOnly rows={6} onFocus={(event) => event.currentTarget.select()}>
              {text()}
            </textarea>
          </label>
        </Dialog>
      )}
    </>
  );
}
