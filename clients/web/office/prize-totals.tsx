import { useEffect } from 'preact/hooks';
import { useHouse } from '../house/house.ts';
import { ConfirmedButton } from '../parts/dialog.tsx';
import { Loaded, useLoad } from '../parts/loading.tsx';
import { PrizePicture } from '../parts/pictures.tsx';
import { Table } from '../parts/table.tsx';
import { Time } from '../parts/time.tsx';
import { Restock } from './restock.tsx';

/** The book trails play by a few seconds, and other booths add to it. */
const READ_EVERY_MS = 3000;

export function PrizeTotals({ withStock = false }: { withStock?: boolean }) {
  const { client, may } = useHouse();
  const totals = useLoad(() => client.getPrizeTotals(), []);
  const { found, reload } = totals;
  useEffect(() => {
    const timer = found && setInterval(() => document.hidden || reload(), READ_EVERY_MS);
    return () => clearInterval(timer ?? undefined);
  }, [found]);

  return (
    <div class={withStock ? 'stack stock' : 'stack'}>
      <Loaded from={totals}>
        {({ resetAt, prizes }) => (
          <>
            <Table
              caption="Prize totals"
              columns={['Prize', 'Awarded', ...(withStock ? ['On hand', 'Owed', 'Stock', 'Ever won'] : [])]}
              rows={prizes.map(({ prize, name, awarded, awardedEver, onHand, owed, stock }) => [
                <span key={prize} class="named-prize">
                  <PrizePicture prize={prize} /> {name}
                </span>,
                awarded,
                ...(withStock
                  ? [
                      onHand,
                      owed,
                      stock < 0 ? <span class="wrong">{`${(-stock).toLocaleString('en-US')} short`}</span> : stock,
                      awardedEver,
                    ]
                  : []),
              ])}
            />
            <p class="hint">
              Awarded is the count since{' '}
              {resetAt ? (
                <>
                  the reset on <Time at={resetAt} />
                </>
              ) : (
                'the start'
              )}
              . {withStock && 'Owed is won but not handed over, and stock is what is on hand less what is owed.'}
            </p>
          </>
        )}
      </Loaded>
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
