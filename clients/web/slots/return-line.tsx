import { returnText } from '../../../domain/games/distribution.ts';
import type { SlotDefinition } from '../../../domain/games/slot/definition.ts';
import type { Figure, SlotOdds, SlotReturn } from '../../../domain/games/slot/odds/figures.ts';
import { buyName } from '../house/slot-definitions.ts';

/** A percentage, with its margin if it is simulated. */
export const figureText = ({ value, margin }: Figure) => returnText({ rtpPercent: value, marginPercent: margin });

export const MARGIN_WORDS = 'A figure with ± is simulated, and is that near the truth with 95% confidence.';

/** A draft has only its exact return, until the editor has worked out the rest. */
type Odds = SlotReturn & Partial<Pick<SlotOdds, 'warning' | 'round' | 'buys'>>;

export const hasSimulatedReturn = (odds: Odds) =>
  [odds, ...Object.values(odds.buys ?? {})].some(({ method }) => method === 'simulated');

function freeSpinWords({ method, triggerChance, round }: Odds): string | null {
  const [times = 0, of = 1] = triggerChance.split('/').map(Number);
  if (times === 0) return null;
  if (method === 'exact')
    return `On average, 1 round in ${(of / times).toLocaleString('en-US', { maximumSignificantDigits: 3 })} wins free spins.`;
  const chance = round?.features.find(({ feature }) => feature === 'freeSpins')?.chancePercent;
  return chance ? `Of all rounds, ${figureText(chance)} win free spins.` : null;
}

/** The one way that a slot's return is shown, so that it never appears without its margin and its warning. */
export function ReturnLine({ definition, odds }: { definition: SlotDefinition; odds: Odds }) {
  const buys = Object.entries(odds.buys ?? {});
  return (
    <>
      <p class="odds-line">
        Return to player: <strong>{returnText(odds)}</strong>. {freeSpinWords(odds)}
        {buys.map(([id, its]) => ` Buying ${buyName(definition, id)} returns ${returnText(its)}.`)}
      </p>
      {hasSimulatedReturn(odds) && <p class="hint">{MARGIN_WORDS}</p>}
      {odds.warning && <p class="warning">{odds.warning}</p>}
    </>
  );
}
