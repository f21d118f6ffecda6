import { Dialog } from '../parts/dialog.tsx';

interface ChoiceDialogProps {
  title: string;
  about: string;
  options: number[];
  chosen?: number;
  labelOf(option: number): string;
  onChoose(option: number): void;
  onClose(): void;
}

/** Asks for one of a few numbers, and closes on the answer. */
export function ChoiceDialog({ title, about, options, chosen, labelOf, onChoose, onClose }: ChoiceDialogProps) {
  function choose(option: number): void {
    onClose();
    onChoose(option);
  }
  return (
    <Dialog title={title} closeLabel="Cancel" onClose={onClose}>
      <p>{about}</p>
      <div class="choices">
        {options.map((option) => (
          <button
            key={option}
            type="button"
            aria-pressed={chosen === undefined ? undefined : option === chosen}
            onClick={() => choose(option)}
          >
            {labelOf(option)}
          </button>
        ))}
      </div>
    </Dialog>
  );
}
