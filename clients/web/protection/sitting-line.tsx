import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { upOrDown } from '../house/event-sentences.ts';
import { MINUTE_MS, markReminded, sittingOf } from '../house/sitting.ts';
import { Dialog } from '../parts/dialog.tsx';
import { useNow } from '../parts/use-now.ts';
import { isReminderDue } from './reminder.tsx';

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
  function closeReminder(leaveFor?: string): void {
    markReminded(id, Date.now());
    setClosedAtMs(Date.now());
    if (leaveFor) location.assign(leaveFor);
  }

  const [time, net] = [timeWords(nowMs - (sitting?.startedAtMs ?? nowMs)), upOrDown(netCents.current) ?? 'even'];
  return (
    <>
      <p class="sitting">
        <span>Played {time}</span> <span>Net: {net}</span> <a href="#/limits">Set limits</a>
      </p>
      {isDue && !isSpinning && (
        <Dialog title="A reminder" closeLabel="Keep playing" onClose={() => closeReminder()}>
          {/* The focus starts here, so that an Enter meant for Play does not dismiss it unread. */}
          <p class="reminder" tabIndex={-1} autofocus>
            You have played for {time}, and you are {net}.
          </p>
          <div class="row">
            <button type="button" onClick={() => closeReminder('#/')}>
              Leave the game
            </button>
            <button type="button" onClick={() => closeReminder('#/limits')}>
              Set limits or take a break
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}

function timeWords(elapsedMs: number): string {
  const minutes = Math.max(0, Math.floor(elapsedMs / MINUTE_MS));
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
