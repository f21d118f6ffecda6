import type { PrizeTotals } from '../../../api/answers/shapes.ts';
import { winsNeededOf } from '../../../domain/booth/scoring.ts';
import { prizeName } from '../../../domain/rules/document.ts';
import { useHouse } from '../house/house.ts';
import { Outcome, useAction } from '../parts/action.tsx';
import { useLiveLoad } from '../parts/loading.tsx';

/** A house that has never recorded a restock keeps no count of its shelf, and nothing there has run out. */
const keepsStock = ({ prizes, writtenOff }: PrizeTotals) =>
  writtenOff || prizes.reduce((restocked, { stock, awardedEver }) => restocked + stock + awardedEver, 0) > 0;

/** Names the prizes that can still be won although none is left, and lets a manager withdraw them. */
export function RunOut() {
  const { client, games, player, may, offers } = useHouse();
  const { revision, rules } = games;
  const totals = useLiveLoad((call) => client.getPrizeTotals({}, call), []).found?.value;
  const action = useAction([player?.id]);
  const winsNeeded = winsNeededOf(rules.prize);
  const runOut =
    offers('prize') && totals && keepsStock(totals)
      ? totals.prizes.filter(({ prize, stock }) => stock <= 0 && winsNeeded[prize - 1])
      : [];

  async function withdraw(prize: number) {
    const without = { ...rules.prize, winsNeeded: winsNeeded.with(prize - 1, null) };
    await client.publishRules({ revision, rules: { ...rules, prize: without } });
    return `${prizeName(prize, rules)} is withdrawn. A turn that is already open can still win it.`;
  }
  return (
    <>
      <div class="outcome run-out" role="status">
        {runOut.map(({ prize, stock }) => (
          <p key={prize} class="notice">
            <span>
              <strong>{prizeName(prize, rules)} has run out</strong>, and can still be won.{' '}
              {stock < 0 && `The shelf is ${(-stock).toLocaleString('en-US')} short. `}
              {!may('manager') && 'A manager can withdraw it.'}
            </span>
            {may('manager') && (
              <button aria-label={`Withdraw ${prizeName(prize, rules)}`} {...action.button(() => withdraw(prize))}>
                Withdraw
              </button>
            )}
          </p>
        ))}
      </div>
      <Outcome of={action} />
    </>
  );
}
