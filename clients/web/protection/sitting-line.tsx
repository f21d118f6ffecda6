import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { dollars } from '../../../domain/money.ts';
import { MINUTE_MS, markReminded, sittingOf } from '../house/sitting.ts';
import { useNow } from '../parts/use-now.ts';
import { isReminderDue, Reminder } from './reminder.tsx';

interface SittingLineProps {
  id: string;
  isSpinning: boolean;
  /** Called when a reminder falls due. It is shown once the round under way is over. */
  onReminderDue?(): void;
}

/** Every money game has this line: the time played, the net result of the sitting, and the reminder. */
export function SittingLine({ id, isSpinning, onReminderDue }: SittingLineProps) {
  const nowMs = useNow();
  const [, setClosedAtMs] = useState(0);
  const sitting = sittingOf(id, nowMs);
  // The outcome is counted while the reels still turn, and must not be given away.
  const netCents = useRef(sitting?.netCents ?? 0);
  if (!isSpinning) netCents.current = sitting?.netCents ?? 0;

  const isDue = sitting !== null && isReminderDue(id, sitting, nowMs);
  useLayoutEffect(() => void (isDue && onReminderDue?.()), [isDue]);
  function closeReminder(): void {
    markReminded(id, Date.now());
    setClosedAtMs(Date.now());
  }

  const [time, net] = [timeWords(nowMs - (sitting?.startedAtMs ?? nowMs)), netWords(netCents.current)];
  return (
    <>
      <p class="sitting">
        <span>Played {time}</span> <span>Net: {net}</span> <a href="#/limits">Set limits</a>
      </p>
      {isDue && !isSpinning && <Reminder time={time} net={net} onClose={closeReminder} />}
    </>
  );
}

function timeWords(elapsedMs: number): string {
  const minutes = Math.max(0, Math.floor(elapsedMs / MINUTE_MS));
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

const netWords = (cents: number) => (cents === 0 ? 'even' : `${dollars(Math.abs(cents))} ${cents > 0 ? 'up' : 'down'}`);
