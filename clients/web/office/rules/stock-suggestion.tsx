import { useMemo, useState } from 'preact/hooks';
import { MAX_VISITORS } from '../../../../domain/booth/odds.ts';
import { PRIZES, winsNeededOf } from '../../../../domain/booth/scoring.ts';
import { suggestWinsNeeded } from '../../../../domain/booth/within-stock.ts';
import { counted } from '../../../../domain/counted.ts';
import { prizeName, type Rules } from '../../../../domain/rules/document.ts';
import { useHouse } from '../../house/house.ts';
import { Checkbox, Field } from '../../parts/field.tsx';
import { LoadProblem, useLiveLoad } from '../../parts/loading.tsx';
import { Table } from '../../parts/table.tsx';
import { tryCount } from '../../parts/typed.ts';
import { winsDraft } from './rules-draft.ts';

export const inTenths = new Intl.NumberFormat('en-US', { minimumFractionDigits: 1, maximumFractionDigits: 1 }).format;

interface StockSuggestionProps {
  rules: Rules;
  /** Undefined while the field has a problem, as is `visitors`. */
  games: number | undefined;
  visitors: number | undefined;
  onFillIn(fields: Record<string, string>): void;
}

/** Suggests the wins that each prize should need for the stock to last, and puts them in the draft. */
export function StockSuggestion({ rules, games, visitors, onFillIn }: StockSuggestionProps) {
  const { client } = useHouse();
  const totals = useLiveLoad((call) => client.getPrizeTotals({}, call), [], { isCostly: true });
  const [typed, setTyped] = useState<Record<number, string>>({});
  const [fixesLength, setFixesLength] = useState(false);
  const shelf = PRIZES.map((prize) => {
    const left = totals.found?.value.prizes.find((total) => total.prize === prize)?.stock ?? 0;
    const text = typed[prize] ?? String(Math.max(left, 0));
    return { prize, text, ...tryCount(text, 'This', 0, MAX_VISITORS) };
  });
  const stock = shelf.flatMap(({ count }) => count ?? []);
  const { minGames, maxGames } = fixesLength && games ? { minGames: games, maxGames: games } : rules.prize;
  const isAsked = stock.length === PRIZES.length && stock.some((count) => count > 0);
  const suggestion = useMemo(
    () => (isAsked && visitors ? suggestWinsNeeded({ stock, visitors, minGames, maxGames }) : null),
    [String(stock), visitors, minGames, maxGames],
  );
  const isInDraft =
    String(suggestion?.winsNeeded) === String(winsNeededOf(rules.prize)) &&
    minGames === rules.prize.minGames &&
    maxGames === rules.prize.maxGames;
  const lengths: Record<string, string> = fixesLength
    ? { 'prize.minGames': String(minGames), 'prize.maxGames': String(maxGames) }
    : {};

  return (
    <section class="stack" aria-label="Make the stock last">
      <h3>Make the stock last</h3>
      <LoadProblem of={totals} />
      <div class="stock-fields">
        {shelf.map(({ prize, text, problem }) => (
          <Field
            key={prize}
            label={`${prizeName(prize, rules)} left`}
            keys="numeric"
            value={text}
            problem={problem}
            onInput={(text) => setTyped({ ...typed, [prize]: text })}
          />
        ))}
      </div>
      {!suggestion && <p class="hint">Give the stock and the visitors still to come, to see a suggestion.</p>}
      {suggestion && visitors && (
        <>
          {games && rules.prize.minGames < rules.prize.maxGames && (
            <Checkbox
              label={`Give every turn ${counted(games, 'game')}. One length usually lets you offer more.`}
              isChecked={fixesLength}
              onChange={setFixesLength}
            />
          )}
          <Table
            caption="Suggested wins"
            columns={['Prize', 'Wins needed', minGames === maxGames ? 'Won on average' : 'Won on average, at most']}
            rows={PRIZES.map((prize, index) => [
              prizeName(prize, rules),
              suggestion.winsNeeded[index] ?? 'Withdrawn',
              inTenths(suggestion.expected[index] ?? 0),
            ])}
          />
          <p class="hint">
            With {counted(visitors, 'visitor')} at one turn each, the chance that no prize runs out is at least{' '}
            {Math.floor(1000 * suggestion.confidence) / 10}%.
          </p>
          <div class="row spread">
            <button type="button" onClick={() => onFillIn({ ...winsDraft(suggestion.winsNeeded), ...lengths })}>
              Use these settings
            </button>
            <p class="hint" role="status">
              {isInDraft && 'They are filled in.'}
            </p>
          </div>
        </>
      )}
    </section>
  );
}
