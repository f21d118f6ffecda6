/**
 * What would refuse the player's next spin, and what they can do about it. It is worked out from what is on show,
 * by the house's own checks, so it appears before Play is pressed and goes when its cause does.
 */

import { useRef } from 'preact/hooks';
import type { LimitsAnswer, PlayerAnswer } from '../../../api/answers/shapes.ts';
import { refuseUnfunded } from '../../../domain/player/money.ts';
import { refuseOverLimit } from '../../../domain/player/stake-check.ts';
import { houseTimeZone, type Rules } from '../../../domain/rules/document.ts';
import { ASK_A_MANAGER } from '../../sentences.ts';
import { useHouse } from '../house/house.ts';
import { mayClaimBonus } from '../players/daily-bonus.tsx';
import { stopSentence } from './play-stopped.tsx';
import { useLimits } from './use-limits.ts';

interface Stake {
  cents: number;
  purse: 'wallet' | 'machine';
  /** If the player chooses the stake: the least that it can be, and how to choose it, as in "pick a smaller coin". */
  lower?: { leastCents: number; how: string };
}

export interface Obstacle {
  /** `stop` is a break or a suspension. `deposit` is a bandit that only needs money from the wallet. */
  kind: 'stop' | 'limit' | 'money' | 'deposit';
  cause: string;
  remedy?: string;
  /** Money in the bandit would pay for this game. */
  mayCashOut?: boolean;
}

/** Give `timesCleared` to the `useAction` that plays, so that the house's refusal goes with the obstacle. */
export function useObstacle(player: PlayerAnswer, stake: Stake | null, isSpinning: boolean) {
  const { rules } = useHouse().games;
  const limits = useLimits(player).found?.value;
  const shown = useRef<{ obstacle: Obstacle | null; timesCleared: number }>({ obstacle: null, timesCleared: 0 });
  function obstacleTo(some: Stake | null): Obstacle | null {
    if (!limits) return null;
    const stop = stopSentence(limits);
    if (stop) return { kind: 'stop', cause: stop };
    return some && (limitOn(some, limits, rules) ?? lackOfMoney(some, player, rules));
  }
  // The day's counts move while the reels still turn, and must not give the outcome away.
  if (limits && !isSpinning) {
    const obstacle = obstacleTo(stake);
    const { obstacle: before, timesCleared } = shown.current;
    const isCleared = before !== null && before.kind !== obstacle?.kind;
    shown.current = { obstacle, timesCleared: timesCleared + Number(isCleared) };
  }
  // Nobody is wished luck before it is known that they may play.
  const greeting = shown.current.obstacle?.cause ?? `${limits ? 'Good luck' : 'Welcome'}, ${player.name}.`;
  return { ...shown.current, greeting, isKnown: limits !== undefined, obstacleTo };
}

function limitOn({ cents, lower }: Stake, limits: LimitsAnswer, rules: Rules): Obstacle | null {
  const refusal = refuseOverLimit(cents, rules, limits);
  if (!refusal) return null;
  const leastCents = lower?.leastCents ?? cents;
  const nextDay = { ...limits, today: { stakedCents: 0, lostCents: 0 } };
  const remedy = !refuseOverLimit(leastCents, rules, limits)
    ? `To stay within the limit, ${lower?.how}.`
    : refuseOverLimit(leastCents, rules, nextDay)
      ? 'No stake in this game is within the limit. Try another game.'
      : `The limit allows no more of this game today. A day ends at midnight, ${houseTimeZone(rules)} time.`;
  return { kind: 'limit', cause: refusal.detail, remedy };
}

function lackOfMoney({ cents, purse, lower }: Stake, player: PlayerAnswer, rules: Rules): Obstacle | null {
  const refusal = refuseUnfunded(cents, purse, player);
  if (!refusal) return null;
  const { walletCents, machineCents } = player;
  if (purse === 'machine' && walletCents + machineCents >= cents)
    return { kind: 'deposit', cause: refusal.detail, remedy: 'To play on, add money from the wallet.' };

  const mayCashOut = purse === 'wallet' && machineCents > 0;
  const usableCents = walletCents + (purse === 'machine' ? machineCents : 0);
  const ways = [
    mayClaimBonus(player, rules, Date.now()) && "claim today's bonus",
    mayCashOut && 'take your money out of the bandit',
    lower && lower.leastCents <= usableCents && lower.how,
  ].filter(Boolean);
  const remedy = ways.length > 0 ? `To play on, ${ways.join(', or ')}.` : ASK_A_MANAGER;
  return { kind: 'money', cause: refusal.detail, remedy, mayCashOut };
}
