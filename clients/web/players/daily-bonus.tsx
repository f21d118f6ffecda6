import type { PlayerAnswer } from '../../../api/answers/shapes.ts';
import { dayOf, startOfNextDay } from '../../../domain/calendar.ts';
import { dollars } from '../../../domain/money.ts';
import type { Rules } from '../../../domain/rules/document.ts';
import { useHouse } from '../house/house.ts';
import type { Action } from '../parts/action.tsx';
import { endOfWait } from '../parts/time.tsx';
import { useNow } from '../parts/use-now.ts';

/** When the player may claim again, or null if they may now. */
function nextBonusAt({ lastBonusAt }: PlayerAnswer, { prize: { timeZone } }: Rules, nowMs: number): string | null {
  const at = lastBonusAt && startOfNextDay(dayOf(lastBonusAt, timeZone), timeZone);
  return at && nowMs < Date.parse(at) ? at : null;
}

export const mayClaimBonus = (player: PlayerAnswer, rules: Rules, nowMs: number) =>
  Boolean(rules.dailyBonusCents) && !nextBonusAt(player, rules, nowMs);

/** The button that claims the day's bonus, or when the next one comes. Nothing if the house gives none. */
export function DailyBonus({ player, action }: { player: PlayerAnswer; action: Action }) {
  const { client, games } = useHouse();
  const nextAt = nextBonusAt(player, games.rules, useNow());
  const claim = action.on(async () => {
    const claimed = (await client.claimBonus({ id: player.id })).events.find((event) => event.type === 'BonusClaimed');
    return claimed && `${dollars(claimed.amountCents)} went into the wallet.`;
  });
  if (!games.rules.dailyBonusCents) return null;
  if (nextAt) return <p class="hint">The next daily bonus comes {endOfWait(nextAt)}.</p>;
  return (
    <button type="button" class="primary" aria-disabled={action.isBusy} onClick={claim}>
      Claim today's {dollars(games.rules.dailyBonusCents)} bonus
    </button>
  );
}
