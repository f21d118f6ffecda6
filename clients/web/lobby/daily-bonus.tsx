import type { PlayerAnswer } from '../../../api/answers/shapes.ts';
import { dayOf, startOfNextDay } from '../../../domain/calendar.ts';
import { dollars } from '../../../domain/money.ts';
import { useHouse } from '../house/house.ts';
import { Outcome, useAction } from '../parts/action.tsx';
import { endOfWait } from '../parts/time.tsx';
import { useNow } from '../parts/use-now.ts';

export function DailyBonus({ player: { id, version, lastBonusAt }, cents }: { player: PlayerAnswer; cents: number }) {
  const { client, games } = useHouse();
  const { timeZone } = games.rules.prize;
  const nowMs = useNow();
  const nextAt = lastBonusAt && startOfNextDay(dayOf(lastBonusAt, timeZone), timeZone);
  const action = useAction([version]);
  const claim = action.on(async () => {
    const claimed = (await client.claimBonus({ id })).events.find((event) => event.type === 'BonusClaimed');
    return claimed && `${dollars(claimed.amountCents)} went into the wallet.`;
  });
  return (
    <>
      <Outcome of={action} />
      {nextAt && nowMs < Date.parse(nextAt) ? (
        <p class="hint">The next daily bonus comes {endOfWait(nextAt)}.</p>
      ) : (
        <button type="button" class="primary" aria-disabled={action.isBusy} onClick={claim}>
          Claim today's {dollars(cents)} bonus
        </button>
      )}
    </>
  );
}
