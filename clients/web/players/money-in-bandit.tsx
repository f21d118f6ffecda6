import type { PlayerAnswer } from '../../../api/answers/shapes.ts';
import type { Client } from '../../../api/client/methods.ts';
import { dollars } from '../../../domain/money.ts';
import { useHouse } from '../house/house.ts';
import { Outcome, useAction } from '../parts/action.tsx';

/** Gives what to tell the player. */
export async function cashOutToWallet(client: Client, id: string): Promise<string | undefined> {
  const cashed = (await client.cashOut({ id })).events.find((event) => event.type === 'CashedOut');
  return cashed && `${dollars(cashed.amountCents)} went into the wallet.`;
}

/** For screens that show only the wallet, where money left in the bandit would seem to be lost. */
export function MoneyInBandit({ player }: { player: PlayerAnswer }) {
  const { client, offers, holds } = useHouse();
  const action = useAction([player.id, player.version]);
  const money = player.machineCents > 0 && dollars(player.machineCents);
  if (offers('bandit')) {
    return money ? (
      <p class="money-in-bandit">
        {money} is still in <a href="#/bandit">the bandit</a>. Cash out there to use it in other games.
      </p>
    ) : null;
  }
  const cashOut = () => cashOutToWallet(client, player.id);
  return (
    <>
      {money && <p class="money-in-bandit">{money} is still in the bandit, which this house no longer has.</p>}
      {money && holds(player) && (
        <button class="primary cash-out" {...action.button(cashOut)}>
          Cash out {money}
        </button>
      )}
      <Outcome of={action} />
    </>
  );
}
