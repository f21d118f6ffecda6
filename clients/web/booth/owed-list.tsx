import { useState } from 'preact/hooks';
import type { OwedPrizes } from '../../../api/answers/shapes.ts';
import { useHouse } from '../house/house.ts';
import { Dialog } from '../parts/dialog.tsx';
import { Loaded } from '../parts/loading.tsx';
import { displayNameOf, fullNameOf, PlayerName } from '../players/player-name.tsx';
import { PrizesWon } from '../players/prizes-won.tsx';
import { useReport } from '../players/use-report.ts';
import { DeskList } from './desk-list.tsx';

const titleOf = (winner: OwedPrizes) => `${fullNameOf(winner)}${winner.removed ? ', removed' : ''}`;

/** Everyone who is owed a prize, by name. */
export function OwedList() {
  const { client, may, unlessErased } = useHouse();
  const [chosen, setChosen] = useState<OwedPrizes | null>(null);
  const rowsOf = (winners: OwedPrizes[]) =>
    winners
      .toSorted((a, b) => displayNameOf(a).localeCompare(displayNameOf(b)))
      .map((winner) => (
        <li key={winner.playerId}>
          <span>
            <PlayerName name={winner.name} profile={winner.profile} />{' '}
            {winner.removed && <span class="tag">removed</span>}
          </span>
          <span class="hint">
            {winner.prizes.map(({ prizeName, owed }) => (owed > 1 ? `${owed} × ${prizeName}` : prizeName)).join(', ')}
          </span>
          {may('attendant') && (
            <button type="button" aria-label={`Hand over to ${titleOf(winner)}`} onClick={() => setChosen(winner)}>
              Hand over
            </button>
          )}
        </li>
      ));
  return (
    <>
      <DeskList
        read={client.listOwedPrizes}
        isCovered={chosen !== null}
        rowsOf={rowsOf}
        whenEmpty="Nobody is owed a prize."
      />
      {chosen && (
        <Dialog title={`Prizes of ${titleOf(unlessErased(chosen))}`} onClose={() => setChosen(null)}>
          <HandOver id={chosen.playerId} />
        </Dialog>
      )}
    </>
  );
}

/** The list trails play, so what is really owed comes from the player's own report. */
function HandOver({ id }: { id: string }) {
  const report = useReport(id);
  return <Loaded from={report}>{(found) => <PrizesWon report={found} onHandedOver={report.reload} />}</Loaded>;
}
