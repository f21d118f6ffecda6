import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { counted } from '../../../domain/counted.ts';
import { dollars } from '../../../domain/money.ts';
import type { SlotSpun } from '../../../domain/player/spun.ts';
import { useHouse } from '../house/house.ts';
import { Dialog } from '../parts/dialog.tsx';
import { pause } from '../parts/pause.ts';
import type { Round } from './show/round.ts';
import { restOf } from './show/scenes.ts';
import { restMs } from './show/timing.ts';

/**
 * Plays rounds one after another, each a command of its own. It is never kept, so a reload or a change of screen
 * ends it. So does anything that the person should look at first: a refusal, a slow or lost answer, a reminder,
 * the page going out of sight, or a revision of the slot other than the one that they agreed to play.
 */
export function useAutoplay(revision: number) {
  const { pending } = useHouse();
  const [progress, setProgress] = useState<{ round: number; of: number } | null>(null);
  /** Why the last one ended. */
  const [ending, setEnding] = useState<string | null>(null);
  const stopWith = useRef<((why: string) => void) | null>(null);
  const stop = (why = 'Autoplay stopped') => stopWith.current?.(why);

  const isUnanswered = pending !== null && pending.stage !== 'sent';
  useEffect(() => void (isUnanswered && stop('No answer came in time, so autoplay stopped')), [isUnanswered]);
  // A plain effect runs later, and could stop an autoplay that began under the new revision.
  useLayoutEffect(() => () => stop(), [revision]);

  async function run(rounds: number, playRound: () => Promise<Round<SlotSpun> | null>): Promise<void> {
    let [why, played] = ['', 0];
    const stopped = new Promise<void>((resolve) => {
      stopWith.current = (reason) => {
        why ||= reason;
        setProgress(null);
        resolve();
      };
    });
    try {
      while (!why) {
        setProgress({ round: played + 1, of: rounds });
        const round = await playRound();
        if (++played === rounds) stop('Autoplay finished');
        if (round && round.spun.revision !== revision) stop();
        if (round) await Promise.race([pause(restMs(restOf(round))), stopped]);
        if (!round || document.hidden) stop();
      }
    } finally {
      stop();
      stopWith.current = null;
      setEnding(`${why} after ${counted(played, 'round')}.`);
    }
  }

  return { progress, ending, run, stop: () => stop(), forgetEnding: () => setEnding(null) };
}

const ROUNDS = [10, 25, 50, 100];

interface AutoplayDialogProps {
  stakeCents: number;
  onChoose(rounds: number): void;
  onClose(): void;
}

export function AutoplayDialog({ stakeCents, onChoose, onClose }: AutoplayDialogProps) {
  return (
    <Dialog title="Autoplay" closeLabel="Cancel" onClose={onClose}>
      <p>Each round costs {dollars(stakeCents)}. Press Stop to end it sooner.</p>
      <div class="choices">
        {ROUNDS.map((rounds) => (
          <button key={rounds} type="button" onClick={() => onChoose(rounds)}>
            {rounds} rounds: {dollars(rounds * stakeCents)}
          </button>
        ))}
      </div>
    </Dialog>
  );
}
