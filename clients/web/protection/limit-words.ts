import type { LimitsAnswer } from '../../../api/answers/shapes.ts';
import { dollars } from '../../../domain/money.ts';
import type { LimitName } from '../../../domain/player/limits.ts';
import { endOfWait } from '../parts/time.tsx';

export const LIMIT_LABELS: Record<LimitName, string> = {
  maxStakeCents: 'Most to stake on one spin',
  dailyStakeCents: 'Most to stake in a day',
  dailyLossCents: 'Most to lose in a day',
};

export const limitWords = (cents: number | null) => (cents === null ? 'No limit' : dollars(cents));

export const hasLimits = ({ inForce }: LimitsAnswer) => Object.values(inForce).some((cents) => cents !== null);

/** The looser limit that is waiting, and when it will begin. Null if there is none. */
export function pendingWords({ pending }: LimitsAnswer, name: LimitName): string | null {
  const from = pending?.from[name];
  return pending && from ? `${limitWords(pending[name])} from ${endOfWait(from)}` : null;
}

export function todayWords({ today: { stakedCents, lostCents } }: LimitsAnswer): string {
  return `Counted today: ${dollars(stakedCents)} staked, and ${lostCents > 0 ? dollars(lostCents) : 'nothing'} lost.`;
}
