/** The reminder of how long a sitting has lasted. Its interval is kept in this browser, for each player. */
import { useLayoutEffect, useState } from 'preact/hooks';
import * as z from 'zod';
import { MINUTE_MS, type Sitting } from '../house/sitting.ts';
import { Choice } from '../parts/choice.tsx';
import { Dialog } from '../parts/dialog.tsx';
import { kept } from '../parts/kept.ts';

const NEVER = 0;
const USUAL_MINUTES = 30;
const INTERVALS = [10, USUAL_MINUTES, 60, NEVER].map((value) => ({
  value,
  title: value === NEVER ? 'Never' : `${value} min`,
}));

const intervals = kept('browser', 'reminder minutes', z.record(z.string(), z.number()));
const minutesFor = (id: string) => intervals.read()?.[id] ?? USUAL_MINUTES;

export function isReminderDue(id: string, { remindedAtMs }: Sitting, nowMs: number): boolean {
  const minutes = minutesFor(id);
  return minutes !== NEVER && nowMs - remindedAtMs >= minutes * MINUTE_MS;
}

export function ReminderChoice({ id }: { id: string }) {
  const [minutes, setMinutes] = useState(() => minutesFor(id));
  useLayoutEffect(() => {
    const followOtherTabs = () => setMinutes(minutesFor(id));
    addEventListener('storage', followOtherTabs);
    return () => removeEventListener('storage', followOtherTabs);
  }, [id]);

  function choose(chosen: number): void {
    intervals.write({ ...intervals.read(), [id]: chosen });
    setMinutes(chosen);
  }
  return (
    <section class="panel">
      <h2>Reminder</h2>
      <p>How often should this browser tell you how long you have played? A reminder also stops autoplay.</p>
      <Choice label="Remind me every" options={INTERVALS} chosen={minutes} onChoose={choose} />
    </section>
  );
}

export function Reminder({ time, net, onClose }: { time: string; net: string; onClose(): void }) {
  const leaveFor = (screen: string) => () => {
    onClose();
    location.assign(screen);
  };
  return (
    <Dialog title="A reminder" closeLabel="Keep playing" onClose={onClose}>
      {/* The focus starts here, so that an Enter meant for Play does not dismiss it unread. */}
      <p class="reminder" tabIndex={-1} autofocus>
        You have played for {time}, and you are {net}.
      </p>
      <div class="row">
        <button type="button" onClick={leaveFor('#/')}>
          Leave the game
        </button>
        <button type="button" onClick={leaveFor('#/limits')}>
          Set limits or take a break
        </button>
      </div>
    </Dialog>
  );
}
