import { useState } from 'preact/hooks';
import type { Summary } from '../../../../domain/games/distribution.ts';
import { Meters } from '../../cabinet/cabinet.tsx';
import { OddsLine, percent } from '../../cabinet/odds-line.tsx';
import { Table } from '../../parts/table.tsx';
import { PayoutChart, times } from '../payout-chart.tsx';

export function MoneyOdds({ game, odds }: { game: string; odds: Summary }) {
  // Ten machines can pay three thousand different sums, so the table is drawn only while it is open.
  const [isListed, setListed] = useState(false);
  return (
    <div class="stack">
      <OddsLine odds={odds} />
      <Meters readings={{ 'Top win': times(odds.topWin), 'Standard deviation': times(odds.standardDeviation) }} />
      <PayoutChart
        distribution={odds.distribution}
        label={`${game}: the chance of each payout. The figures are listed below.`}
        caption="The chance of each payout, in stakes"
      />
      <details onToggle={(event) => setListed(event.currentTarget.open)}>
        <summary>Every payout of {game}</summary>
        {isListed && (
          <Table
            caption={`Payouts of ${game}`}
            columns={['Pays', 'Chance', `Ways, of ${BigInt(odds.outcomes).toLocaleString('en-US')}`]}
            rows={odds.distribution.map(({ pays, chance, ways }) => [
              times(pays),
              percent(chance),
              BigInt(ways).toLocaleString('en-US'),
            ])}
          />
        )}
      </details>
    </div>
  );
}
