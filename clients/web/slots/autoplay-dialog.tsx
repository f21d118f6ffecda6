import { dollars } from '../../../domain/money.ts';
import { Dialog } from '../parts/dialog.tsx';

const ROUNDS = [10, 25, 50, 100];

interface AutoplayDialogProps {
  stakeCents: number;
  onChoose(rounds: number): void;
  onClose(): void;
}

export function AutoplayDialog({ stakeCents, onChoose, onClose }: AutoplayDialogProps) {
  function choose(rounds: number): void {
    onClose();
    onChoose(rounds);
  }
  return (
    <Dialog title="Autoplay" closeLabel="Cancel" onClose={onClose}>
      <p>Each round costs {dollars(stakeCents)}. Press Stop to end it sooner.</p>
      <div class="choices">
        {ROUNDS.map((rounds) => (
          <button key={rounds} type="button" onClick={() => choose(rounds)}>
            {rounds} rounds: {dollars(rounds * stakeCents)}
          </button>
        ))}
      </div>
    </Dialog>
  );
}
