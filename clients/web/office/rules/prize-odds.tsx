import { useMemo, useState } from 'preact/hooks';
import { MAX_VISITORS, stockNeeded, turnOdds } from '../../../../domain/booth/odds.ts';
import { winsNeededOf } from '../../../../domain/booth/scoring.ts';
import { counted } from '../../../../domain/counted.ts';
import { prizeName, type Rules } from '../../../../domain/rules/document.ts';
import { percent } from '../../cabinet/odds-line.tsx';
import { PrizePicture } from '../../cabinet/pictures.tsx';
import { Field } from '../../parts/field.tsx';
import { Table } from '../../parts/table.tsx';
import { tryCount } from '../../parts/typed.ts';
import { inTenths, StockSuggestion } from './stock-suggestion.tsx';

function useCountField(untilTyped: string, least: number, most: number) {
  const [typed, onInput] = useState<string | null>(null);
  const value = typed ?? untilTyped;
  const { count, problem } = tryCount(value, 'This', least, most);
  return { count, field: { keys: 'numeric', value, problem, onInput } as const };
}

export function PrizeOdds({ rules, onFillIn }: { rules: Rules; onFillIn(fields: Record<string, string>): void }) {
  const winsNeeded = winsNeededOf(rules.prize);
  // Until a length is typed, the shortest allowed is shown.
  const games = useCountField(String(rules.prize.minGames), rules.prize.minGames, rules.prize.maxGames);
  const visitors = useCountField('2,000', 1, MAX_VISITORS);
  const turn = useMemo(
    () => (games.count ? turnOdds(games.count, winsNeeded) : null),
    [games.count, String(winsNeeded)],
  );
  const stock = useMemo(
    () => (turn && visitors.count ? stockNeeded(turn, visitors.count) : null),
    [turn, visitors.count],
  );

  return (
    <div class="stack">
      <div>
        <h3>Chances of a prize</h3>
        <p class="hint">These two fields change no rule. They only feed the tables below.</p>
      </div>
      <div class="rule-fields">
        <Field label="Games in a turn" {...games.field} />
        <Field label="Visitors" {...visitors.field} />
      </div>
      {turn && stock && (
        <>
          <Table
            caption="Prize chances and stock"
            columns={['Prize', 'Chance', 'Expected', 'Stock needed']}
            rows={stock.map(({ prize, expected, enough }) => [
              <span key={prize} class="named-prize">
                <PrizePicture prize={prize} /> {prizeName(prize, rules)}
              </span>,
              winsNeeded[prize - 1] ? percent(turn.prizes[prize - 1] ?? 0) : 'Withdrawn',
              inTenths(expected),
              enough,
            ])}
          />
          <p class="hint">
            A turn of {counted(turn.games, 'game')} wins nothing {percent(turn.noPrize)} of the time. With one turn a
            visitor, each prize's stock lasts at least 99 times in 100.
          </p>
        </>
      )}
      <StockSuggestion rules={rules} games={games.count} visitors={visitors.count} onFillIn={onFillIn} />
    </div>
  );
}
