/** How a spin's payout is told. Only a gain is celebrated: the stake back, or part of it, is stated plainly. */
import { dollars } from '../../../domain/money.ts';
import { isForMoney, type MoneySpun, type Spun } from '../../../domain/player/spun.ts';

export const isGain = (spun: Spun | undefined) =>
  spun !== undefined && isForMoney(spun) && spun.winCents > spun.stakeCents;

/** For a spin that paid something. `cheer` comes before the amount of a gain. */
export function Payout({ spun, cheer }: { spun: MoneySpun; cheer: string }) {
  const amount = dollars(spun.winCents);
  return isGain(spun) ? (
    <strong class="headline">
      {cheer} {amount}
    </strong>
  ) : (
    <strong class="headline lost">{amount} back</strong>
  );
}
