import { counted } from '../../../../domain/counted.ts';
import type { SlotDefinition } from '../../../../domain/games/slot/definition.ts';
import type { Contribution, SlotOdds, SpinOdds } from '../../../../domain/games/slot/odds/figures.ts';
import { FEATURE_NAMES } from '../../../../domain/games/slot/odds/figures.ts';
import { Meters } from '../../cabinet/cabinet.tsx';
import { percent } from '../../cabinet/odds-line.tsx';
import { buyName } from '../../house/slot-definitions.ts';
import { Table } from '../../parts/table.tsx';
import { useLast } from '../../parts/use-last.ts';
import { figureText, hasSimulatedReturn, MARGIN_WORDS, ReturnLine } from '../../slots/return-line.tsx';
import { idName } from '../../slots/symbol-face.tsx';
import { PayoutChart, times } from '../payout-chart.tsx';
import type { DraftOdds } from './use-odds.ts';

export function OddsPanel({ definition, odds }: { definition: SlotDefinition; odds: DraftOdds }) {
  const { sheet, exact } = odds;
  // The last sheet stays, marked as old, since the page would jump if it went away at every key.
  const last = useLast(sheet ? { definition, sheet } : null);
  const known = sheet ?? exact;
  const isRunning = !odds.isPublished && !odds.isDone && !odds.hasFailed;
  function status(): string {
    if (!sheet) return isRunning ? 'Working out the figures…' : 'Any figures below are from an earlier draft.';
    if (isExact(sheet)) return 'Every figure is exact.';
    const buys = Object.entries(sheet.buys).flatMap(([id, { method, rounds }]) =>
      method === 'exact' ? [] : ` So were ${counted(rounds, 'round')} of ${buyName(definition, id)}.`,
    );
    const more = `${isRunning ? ' More are being played…' : ''} ${hasSimulatedReturn(sheet) ? '' : MARGIN_WORDS}`;
    return `${counted(sheet.rounds, 'round')} were simulated.${buys.join('')}${more}`;
  }
  return (
    <section class="panel" aria-label="Odds" aria-busy={isRunning}>
      <h2>Odds</h2>
      {known ? (
        <ReturnLine definition={definition} odds={known} />
      ) : (
        <p class="odds-line">Return to player: not known yet.</p>
      )}
      {odds.hasFailed && <p class="problem">The odds could not be worked out. Check the connection.</p>}
      <p class="hint">{status()}</p>
      {(odds.hasFailed || (odds.isPublished && sheet && hasSimulatedReturn(sheet))) && (
        <button type="button" onClick={odds.start}>
          {odds.hasFailed ? 'Try again' : 'Simulate more'}
        </button>
      )}
      {last && (
        <div class={sheet ? 'stack sheet' : 'stack sheet old'}>
          <Sheet odds={last.sheet} />
          <Contributions definition={last.definition} contributions={last.sheet.contributions} />
        </div>
      )}
    </section>
  );
}

/** Of the figures that are always shown. */
const isExact = (odds: SlotOdds) =>
  !hasSimulatedReturn(odds) && !odds.base.margins && odds.round.standardDeviation.margin === null;

function Sheet({ odds }: { odds: SlotOdds }) {
  const { base, free, round } = odds;
  const { value, margin } = round.standardDeviation;
  const chart = (what: string, odds: SpinOdds | null) =>
    odds?.distribution && (
      <PayoutChart
        distribution={odds.distribution}
        label={`The chance of each payout of ${what}`}
        caption={`The chance of each payout of ${what}, in stakes`}
      />
    );
  const winChance = (chance: number) =>
    base.margins ? figureText({ value: chance, margin: base.margins.winChancePercent }) : percent(chance / 100);
  return (
    <>
      <Meters
        readings={{
          ...(base.winChancePercent !== null && { 'Paid spins that win': winChance(base.winChancePercent) }),
          ...(base.topWin !== null && { [base.margins ? 'Top paid spin seen' : 'Top paid spin']: times(base.topWin) }),
          'Standard deviation':
            times(value) + (margin === null ? '' : ` ± ${(Math.ceil(100 * margin) / 100).toFixed(2)}`),
        }}
      />
      {chart('a paid spin', base)}
      {chart('a free spin', free)}
      {!isExact(odds) && <Rounds odds={odds} />}
    </>
  );
}

function Rounds({ odds: { round } }: { odds: SlotOdds }) {
  const rows = [
    ['Any win', figureText(round.hitRatePercent), ''],
    ...(round.maxWinPercent ? [['The maximum win', figureText(round.maxWinPercent), '']] : []),
    ...round.features.map((it) => [FEATURE_NAMES[it.feature], figureText(it.chancePercent), figureText(it.rtpPercent)]),
  ];
  return (
    <details>
      <summary>What rounds have</summary>
      <Table caption="What rounds have" columns={['What', 'Of all rounds', 'Returns']} rows={rows} />
      <p class="hint">These returns may overlap.</p>
    </details>
  );
}

function Contributions({ definition, contributions }: { definition: SlotDefinition; contributions: Contribution[] }) {
  // Only the whole of a simulated entry has a margin. The sum of the margins is never less than that of the sum.
  const isSimulated = contributions.some(({ marginPercent }) => marginPercent !== undefined);
  const rows = [...new Set(contributions.map(({ symbol }) => symbol))].map((id) => {
    const sum = (part: `${'base' | 'free' | 'rtp' | 'margin'}Percent`) =>
      contributions.reduce((total, each) => total + (each.symbol === id ? (each[part] ?? 0) : 0), 0);
    const parts = isSimulated
      ? [figureText({ value: sum('rtpPercent'), margin: sum('marginPercent') })]
      : (['basePercent', 'freePercent', 'rtpPercent'] as const).map((part) => percent(sum(part) / 100));
    return [idName(definition, id), ...parts];
  });
  const columns = ['Symbol', ...(isSimulated ? [] : ['Paid spin', 'Free spins']), 'In all'];
  return (
    <details>
      <summary>What each symbol returns</summary>
      <Table caption="Return by symbol" columns={columns} rows={rows} />
    </details>
  );
}
