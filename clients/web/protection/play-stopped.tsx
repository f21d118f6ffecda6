import type { LimitsAnswer } from '../../../api/answers/shapes.ts';
import { breakSentence } from '../parts/refusals.ts';

/** Says that a player is suspended, on a break, or both. */
export function PlayStopped({ limits: { suspended, breakUntil } }: { limits: LimitsAnswer }) {
  return (
    <>
      {suspended && <p class="calm-note">Suspended from play, until a manager lifts that. Cashing out still works.</p>}
      {breakUntil && <p class="calm-note">{breakSentence(breakUntil)}</p>}
    </>
  );
}
