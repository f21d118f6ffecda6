import { useMemo } from 'preact/hooks';
import { lossWarning } from '../../../../domain/games/distribution.ts';
import type { SlotDefinition } from '../../../../domain/games/slot/definition.ts';
import type { SlotOdds, SlotReturn, SpinOdds } from '../../../../domain/games/slot/odds/sheet.ts';
import { Meters } from '../../cabinet/cabinet.tsx';
import { percent } from '../../cabinet/odds-line.tsx';
import { useHouse } from '../../house/house.ts';
import { LoadProblem, useLastFound, useLoad } from '../../parts/loading.tsx';
import { pause } from '../../parts/pause.ts';
import { Table } from '../../parts/table.tsx';
import { isLoss, ReturnLine } from '../../slots/return-line.tsx';
import { symbolName } from '../../slots/symbol-face.tsx';
import { PayoutChart, times } from '../payout-chart.tsx';

interface OddsPanelProps {
  definition: SlotDefinition;
  slotReturn: SlotReturn;
  /** The whole sheet, if this definition is the published one. */
  published: SlotOdds | null;
}

/** The whole sheet can take the house seconds, so it is asked for only when the typing pauses. */
const TYPING_PAUSE_MS = 600;

export function OddsPanel({ definition, slotReturn, published }: OddsPanelProps) {
  const { client, may } = useHouse();
  const text = useMemo(() => JSON.stringify(definition), [definition]);
  const preview = useLoad(
    async (call) => {
      if (published || !may('manager')) return published;
      await pause(TYPING_PAUSE_MS);
      call.signal?.throwIfAborted();
      return (await client.previewSlot({ definition }, call)).odds;
    },
    [text, published !== null],
    { slowMs: 15_000 },
  );
  // The last sheet stays, marked as old, since the page would jump if it went away at every key.
  const sheet = useLastFound(preview).found?.value;
  const isOld = !preview.found;
  const { rtpPercent } = slotReturn;
  const warning =
    preview.found?.value?.warning ?? (isLoss(rtpPercent) ? lossWarning(definition.name, rtpPercent) : null);
  return (
    <section class="panel" aria-label="Odds">
      <h2>Odds</h2>
      <ReturnLine odds={{ ...slotReturn, warning }} />
      <LoadProblem of={preview} />
      <p class="hint">
        {isOld && 'Working out the figures below…'}
        {!isOld &&
          (sheet ? 'Every figure is exact.' : 'Only a manager can have the other figures of a draft worked out.')}
      </p>
      {sheet && (
        <div class={isOld ? 'stack sheet old' : 'stack sheet'} aria-busy={isOld}>
          <Sheet odds={sheet} />
        </div>
      )}
      <Contributions definition={definition} slotReturn={slotReturn} />
    </section>
  );
}

function Sheet({ odds: { base, free, standardDeviation } }: { odds: SlotOdds }) {
  const known = (figure: number | null, words: (figure: number) => string) =>
    figure === null ? 'Unknown' : words(figure);
  const chart = (what: string, odds: SpinOdds | null) =>
    odds?.distribution && (
      <PayoutChart
        distribution={odds.distribution}
        label={`The chance of each payout of ${what}`}
        caption={`The chance of each payout of ${what}, in stakes`}
      />
    );
  return (
    <>
      <Meters
        readings={{
          'Paid spins that win': known(base.winChancePercent, (chance) => percent(chance / 100)),
          'Top paid spin': known(base.topWin, times),
          'Standard deviation': known(standardDeviation, times),
        }}
      />
      {chart('a paid spin', base)}
      {chart('a free spin', free)}
    </>
  );
}

function Contributions({ definition, slotReturn }: Omit<OddsPanelProps, 'published'>) {
  const rows = definition.symbols.flatMap(({ id }, symbol) => {
    const own = slotReturn.contributions.filter((each) => each.symbol === id);
    const parts = (['basePercent', 'freePercent', 'rtpPercent'] as const).map((part) =>
      percent(own.reduce((sum, each) => sum + each[part], 0) / 100),
    );
    return own.length > 0 ? [[symbolName(definition, symbol), ...parts]] : [];
  });
  return (
    <details>
      <summary>What each symbol returns</summary>
      <Table caption="Return by symbol" columns={['Symbol', 'Paid spin', 'Free spins', 'In all']} rows={rows} />
    </details>
  );
}
