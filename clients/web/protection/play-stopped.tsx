import type { LimitsAnswer } from '../../../api/answers/shapes.ts';
import { breakSentence } from '../parts/refusals.ts';

const SUSPENDED = 'Suspended from play, until a manager lifts that. Cashing out still works.';

/** Why the player may not play at all, or null if they may. */
export const stopSentence = ({ suspended, breakUntil }: LimitsAnswer) =>
  suspended ? SUSPENDED : breakUntil && breakSentence(breakUntil);

/** Says that a player is suspended, on a break, or both. */
export function PlayStopped({ limits: { suspended, breakUntil } }: { limits: LimitsAnswer }) {
  return (
    <>
      {suspended && <p class="calm-note">{SUSPENDED}</p>}
      {breakUntil && <p class="calm-note">{breakSentence(breakUntil)}</p>}
    </>
  );
}
