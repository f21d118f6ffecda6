import type { SlotAnswer } from '../../../api/answers/slot-shapes.ts';
import { counted } from '../../../domain/counted.ts';
import { returnText } from '../../../domain/games/distribution.ts';
import { compile } from '../../../domain/games/slot/compile.ts';
import type { OfferOdds } from '../../../domain/games/slot/odds/figures.ts';
import { dollars } from '../../../domain/money.ts';
import { buyName } from '../house/slot-definitions.ts';
import { Dialog } from '../parts/dialog.tsx';
import { figureText, hasSimulatedReturn, MARGIN_WORDS } from './return-line.tsx';

interface BuyDialogProps {
  slot: SlotAnswer;
  coinCents: number;
  /** Why a round at this price would be refused, if it would. */
  refusalOf(priceCents: number): string | undefined;
  onBuy(buy: string, priceCents: number): void;
  onClose(): void;
}

const BONUSES: Partial<Record<string, string>> = { freeSpins: 'free spins', holdAndWin: 'hold and win' };

/** How often a bought round gets to each bonus. */
function bonusWords({ round }: OfferOdds): string {
  const sentences = round.features.map(({ feature, chancePercent: chance }) => {
    const bonus = BONUSES[feature];
    if (!bonus) return '';
    if (chance.value < 100) return `Of such rounds, ${figureText(chance)} start ${bonus}. `;
    return chance.margin === null ? `It always starts ${bonus}. ` : `It started ${bonus} in every simulated round. `;
  });
  return sentences.join('');
}

/** Each button names its price, and buys one round. */
export function BuyDialog({ slot: { definition, odds }, coinCents, refusalOf, onBuy, onClose }: BuyDialogProps) {
  const { buys, ordinary, mostFreeSpins } = compile(definition);
  return (
    <Dialog title="Buy a round" closeLabel="Cancel" onClose={onClose}>
      <p>
        A buy is one round, and may pay back less than its price. An ordinary round costs{' '}
        {dollars(ordinary.costCoins * coinCents)} and returns {returnText(odds)} on average.
      </p>
      <ul class="buys stack">
        {[...buys].map(([id, { costCoins, freeSpins }]) => {
          const [priceCents, its] = [costCoins * coinCents, odds.buys[id]];
          const refusal = refusalOf(priceCents);
          return (
            <li key={id}>
              <button type="button" disabled={refusal !== undefined} onClick={() => onBuy(id, priceCents)}>
                Buy <bdi>{buyName(definition, id)}</bdi> for {dollars(priceCents)}
              </button>
              <p>
                One spin{definition.buys?.[id]?.reels && ' on other reels'}
                {freeSpins > 0 && `, then ${counted(Math.min(freeSpins, mostFreeSpins), 'free spin')}`}.{' '}
                {its && freeSpins === 0 && bonusWords(its)}
                {its && `Returns ${returnText(its)} on average.`}
              </p>
              {refusal && <p class="wrong">{refusal}</p>}
            </li>
          );
        })}
      </ul>
      {hasSimulatedReturn(odds) && <p class="hint">{MARGIN_WORDS}</p>}
    </Dialog>
  );
}
