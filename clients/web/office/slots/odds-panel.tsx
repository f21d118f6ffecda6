import { useMemo } from 'preact/hooks';
import { counted } from '../../../../domain/counted.ts';
import { isLoss, lossWarning } from '../../../../domain/games/distribution.ts';
import type { SlotDefinition } from '../../../../domain/games/slot/definition.ts';
import type { Contribution, SlotOdds, SpinOdds } from '../../../../domain/games/slot/odds/figures.ts';
import { FEATURE_NAMES } from '../../../../domain/games/slot/odds/figures.ts';
import { Meters } from '../../cabinet/cabinet.tsx';
import { percent } from '../../cabinet/odds-line.tsx';
import { useHouse } from '../../house/house.ts';
import { type Load, LoadProblem, useLastFound, useLoad } from '../../parts/loading.tsx';
import { pause } from '../../parts/pause.ts';
import { Table } from '../../parts/table.tsx';
import { figureText, hasSimulatedReturn, MARGIN_WORDS, ReturnLine } from '../../slots/return-line.tsx';
import { idName } from '../../slots/symbol-face.tsx';
import { PayoutChart, times } from '../payout-chart.tsx';
import type { Valid } from './use-slot-edit.ts';

/** The whole sheet can take the house seconds, so it is asked for only when the typing pauses. */
const TYPING_PAUSE_MS = 600;

/** `published` is the sheet of this very definition, if it has one. Otherwise the answer is null but for a manager. */
export function useSheet(definition: SlotDefinition, published: SlotOdds | null): Load<SlotOdds | null> {
  const { client, may } = useHouse();
  const text = useMemo(() => JSON.stringify(definition), [definition]);
  return useLoad(
    async (call) => {
      if (published || !may('manager')) return published;
      await pause(TYPING_PAUSE_MS);
      call.signal?.throwIfAborted();
      return (await client.previewSlot({ definition }, call)).odds;
    },
    [text, published !== null],
    { slowMs: 15_000 },
  );
}

interface OddsPanelProps {
  definition: SlotDefinition;
  /** The best that is known of this definition's return. */
  odds: SlotOdds | Valid['exact'];
  preview: Load<SlotOdds | null>;
}

export function OddsPanel({ definition, odds, preview }: OddsPanelProps) {
  // The last sheet stays, marked as old, since the page would jump if it went away at every key.
  const sheet = useLastFound(preview).found?.value;
  const isOld = !preview.found;
  const warning = odds && isLoss(odds) ? lossWarning(definition.name, odds) : null;
  function status(): string {
    if (isOld)
      return preview.problem ? 'Any figures below are from an earlier draft.' : 'Working out the figures below…';
    if (!sheet) return 'Only a manager can have the other figures of a draft worked out.';
    if (isExact(sheet)) return 'Every figure is exact.';
    return `${counted(sheet.rounds, 'round')} were simulated. ${sheet.method === 'exact' ? MARGIN_WORDS : ''}`;
  }
  return (
    <section class="panel" aria-label="Odds">
      <h2>Odds</h2>
      {odds ? (
        <ReturnLine definition={definition} odds={{ warning, ...odds }} />
      ) : (
        <p class="odds-line">The house has not worked out the return yet.</p>
      )}
      <LoadProblem of={preview} />
      <p class="hint">{status()}</p>
      {sheet && (
        <div class={isOld ? 'stack sheet old' : 'stack sheet'} aria-busy={isOld}>
          <Sheet odds={sheet} />
        </div>
      )}
      {odds && <Contributions definition={definition} contributions={odds.contributions} />}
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
