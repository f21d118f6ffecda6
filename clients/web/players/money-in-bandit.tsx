import type { PlayerAnswer } from '../../../api/answers/shapes.ts';
import { dollars } from '../../../domain/money.ts';

/** For screens that show only the wallet, where money left in the bandit would seem to be lost. */
export function MoneyInBandit({ player: { machineCents } }: { player: PlayerAnswer }) {
  if (machineCents === 0) return null;
  return (
    <p class="money-in-bandit">
      {dollars(machineCents)} is still in <a href="#/bandit">the bandit</a>. Cash out there to use it in other games.
    </p>
  );
}
