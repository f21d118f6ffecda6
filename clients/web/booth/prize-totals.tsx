import { useEffect } from 'preact/hooks';
import type { PrizeTotals as TotalsAnswer } from '../../../api/answers/shapes.ts';
import { PrizePicture } from '../cabinet/pictures.tsx';
import { useHouse } from '../house/house.ts';
import { ConfirmedButton } from '../parts/dialog.tsx';
import { Loaded, useLiveLoad } from '../parts/loading.tsx';
import { Table } from '../parts/table.tsx';
import { Time } from '../parts/time.tsx';
import { Restock } from './restock.tsx';

export function PrizeTotals({ withStock = false }: { withStock?: boolean }) {
  const { client, games, may } = useHouse();
  const totals = useLiveLoad((call) => client.getPrizeTotals({}, call), []);
  const { reload } = totals;
  // A rename must show at once, here as in the form below.
  useEffect(reload, [games.revision]);

  return (
    <div class="stack">
      <Loaded from={totals}>{(found) => <Totals {...found} withStock={withStock} />}</Loaded>
      {may('manager') && (
        <div>
          <ConfirmedButton
            label="Reset totals"
            question="Reset the prize totals?"
            yes="Reset to zero"
            onConfirm={() => client.resetPrizeTotals().then(reload)}
          >
            The awarded counts go back to zero. Stock, prizes owed and the history stay as they are.
          </ConfirmedButton>
        </div>
      )}
      {withStock && may('manager') && <Restock onRestocked={reload} />}
    </div>
  );
}

function Totals({ resetAt, prizes, withStock }: TotalsAnswer & { withStock: boolean }) {
  const stockWords = (stock: number) =>
    stock < 0 ? <span class="wrong">{(-stock).toLocaleString('en-US')} short</span> : stock;
  return (
    <>
      <Table
        caption="Prize totals"
        columns={['Prize', 'Awarded', ...(withStock ? ['On hand', 'Owed', 'Stock', 'Ever won'] : [])]}
        rows={prizes.map(({ prize, name, awarded, awardedEver, onHand, owed, stock }) => [
          <span key={prize} class="named-prize">
            <PrizePicture prize={prize} /> {name}
          </span>,
          awarded,
          ...(withStock ? [onHand, owed, stockWords(stock), awardedEver] : []),
        ])}
      />
      <p class="hint">
        Awarded is the count since {resetAt ? 'the reset on ' : 'the start'}
        {resetAt && <Time at={resetAt} />}.{' '}
        {withStock && 'Owed is won but not handed over, and stock is what is on hand less what is owed.'}
      </p>
    </>
  );
}
