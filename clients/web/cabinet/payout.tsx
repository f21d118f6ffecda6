/** How a spin's payout is told. Only a gain is celebrated: the stake back, or part of it, is stated plainly. */

import type { ComponentChildren } from 'preact';
import { dollars } from '../../../domain/money.ts';
import { isForMoney, type Spun } from '../../../domain/player/spun.ts';
import { ReelsInWords } from './reels.tsx';

export const isGain = (spun: Spun | undefined) =>
  spun !== undefined && isForMoney(spun) && spun.winCents > spun.stakeCents;

interface PayoutProps {
  spun: Spun;
  /** Comes before the amount of a gain. */
  cheer: string;
  whenLost: ComponentChildren;
  children?: ComponentChildren;
}

/** The result on the display of a game with three reels. */
export function Payout({ spun, cheer, whenLost, children }: PayoutProps) {
  const amount = isForMoney(spun) && spun.winCents > 0 && dollars(spun.winCents);
  const [tone, words] = isGain(spun) ? ['headline', `${cheer} ${amount}`] : ['headline lost', `${amount} back`];
  return (
    <div>
      <ReelsInWords rows={spun.reels} />
      {amount ? <strong class={tone}>{words}</strong> : whenLost}
      {amount && children}
    </div>
  );
}
