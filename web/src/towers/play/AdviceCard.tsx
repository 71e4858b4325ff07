import type { JSX } from "preact";
import { Notice } from "../../ui/Notice";
import { Stepper } from "../../ui/Stepper";
import { cellName, valueName } from "../names";
import type { CellValue, Step } from "../records";
import type { Advice } from "./advice";

interface Props {
  advice: Advice;
  /** The step of a hint that is lit, from 0; or how many steps of a path are taken. */
  position: number;
  onMove: (position: number) => void;
  onPlace: (towers: CellValue[]) => void;
  onNext: () => void;
  onClose: () => void;
}

export function AdviceCard(props: Props): JSX.Element {
  const { advice, position, onMove, onClose } = props;
  switch (advice.kind) {
    case "verdict":
      return (
        <Notice tone={advice.tone} title={advice.title} onClose={onClose}>
          {advice.reasons.map((reason) => (
            <p>{reason}</p>
          ))}
          {advice.isSolved && (
            <button type="button" class="primary" onClick={props.onNext}>
              Another like it
            </button>
          )}
        </Notice>
      );
    case "hint":
      return <HintCard {...props} steps={advice.steps} />;
    case "path": {
      const { steps, hasOtherSolutions } = advice;
      const step = position > 0 ? steps[position - 1] : undefined;
      return (
        <Notice title="Solving path" onClose={onClose}>
          <Stepper noun="Step" position={position} last={steps.length} speed={1} onMove={onMove} />
          {step ? <StepText step={step} /> : <p>From the clues alone. Your own work is kept.</p>}
          {step?.trial && <Trial steps={step.trial} />}
          {hasOtherSolutions && position === steps.length && (
            <p>The puzzle has several solutions, so nothing more follows from its clues.</p>
          )}
        </Notice>
      );
    }
  }
}

function HintCard(props: Props & { steps: Step[] }): JSX.Element {
  const { steps, position, onMove, onPlace, onClose } = props;
  const placed = steps.flatMap((step) => step.placed);
  const towers = placed.map(
    ([row, column, height]) => `${valueName(height)} at ${cellName([row, column])}`,
  );
  return (
    <Notice title="Hint" onClose={onClose}>
      <ol class="steps">
        {steps.map((step, index) => (
          <li>
            <button type="button" aria-pressed={index === position} onClick={() => onMove(index)}>
              <StepText step={step} />
            </button>
            {step.trial && <Trial steps={step.trial} />}
          </li>
        ))}
      </ol>
      <button type="button" class="primary" onClick={() => onPlace(placed)}>
        Place {towers.join(", ")}
      </button>
    </Notice>
  );
}

function StepText({ step }: { step: Step }): JSX.Element {
  return (
    <span>
      {step.text}{" "}
      <span class="tag">
        {step.rule.replaceAll("-", " ")}
        {step.hardest && " · the hardest step"}
      </span>
    </span>
  );
}

function Trial({ steps }: { steps: Step[] }): JSX.Element {
  return (
    <ol type="a" class="trial">
      {steps.map((step) => (
        <li>{step.text}</li>
      ))}
    </ol>
  );
}
