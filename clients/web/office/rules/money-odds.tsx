import type { Summary } from '../../../../domain/games/distribution.ts';
import { Meters } from '../../cabinet/cabinet.tsx';
import { OddsLine, percent } from '../../cabinet/odds-line.tsx';
import { Foldout } from '../../parts/foldout.tsx';
import { Table } from '../../parts/table.tsx';
import { PayoutChart, times } from '../payout-chart.tsx';

export function MoneyOdds({ game, odds }: { game: string; odds: Summary }) {
  const rowsOf = () =>
    odds.distribution.map(({ pays, chance, ways }) => [
      times(pays),
      percent(chance),
      BigInt(ways).toLocaleString('en-US'),
    ]);
  const columns = ['Pays', 'Chance', `Ways, of ${BigInt(odds.outcomes).toLocaleString('en-US')}`];
  return (
    <div class="stack">
      <OddsLine odds={odds} />
      <Meters readings={{ 'Top win': times(odds.topWin), 'Standard deviation': times(odds.standardDeviation) }} />
      <PayoutChart
        distribution={odds.distribution}
        label={`${game}: the chance of each payout. The figures are listed below.`}
        caption="The chance of each payout, in stakes"
      />
      {/* Ten machines can pay three thousand different sums. */}
      <Foldout summary={`Every payout of ${game}`}>
        {() => <Table caption={`Payouts of ${game}`} columns={columns} rows={rowsOf()} />}
      </Foldout>
    </div>
  );
}
