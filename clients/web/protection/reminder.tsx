/** How often a player is reminded of how long a sitting has lasted. It is kept in this browser. */
import * as z from 'zod';
import { shared, useShared } from '../house/shared.ts';
import { MINUTE_MS, type Sitting } from '../house/sitting.ts';
import { Choice } from '../parts/choice.tsx';

const NEVER = 0;
const USUAL_MINUTES = 30;
const INTERVALS = [10, USUAL_MINUTES, 60, NEVER].map((value) => ({
  value,
  title: value === NEVER ? 'Never' : `${value} min`,
}));

const intervals = shared('reminder minutes', z.record(z.string(), z.number()));

export function isReminderDue(id: string, { remindedAtMs }: Sitting, nowMs: number): boolean {
  const minutes = intervals.read()?.[id] ?? USUAL_MINUTES;
  return minutes !== NEVER && nowMs - remindedAtMs >= minutes * MINUTE_MS;
}

export function ReminderChoice({ id }: { id: string }) {
  const minutes = useShared(intervals)?.[id] ?? USUAL_MINUTES;
  const choose = (chosen: number) => intervals.write({ ...intervals.read(), [id]: chosen });
  return (
    <section class="panel">
      <h2>Reminder</h2>
      <p>How often should this browser tell you how long you have played? A reminder also stops autoplay.</p>
      <Choice label="Remind me every" options={INTERVALS} chosen={minutes} onChoose={choose} />
    </section>
  );
}
