import { counted } from '../../../domain/counted.ts';
import { resultsOf, turnOf } from '../house/booth-results.ts';
import { useHouse } from '../house/house.ts';
import { Outcome, useAction } from '../parts/action.tsx';
import { DialogButton } from '../parts/dialog.tsx';
import { download, fileStamp } from '../parts/download.ts';
import { Table } from '../parts/table.tsx';
import { AddPlayerButton } from '../players/add-player.tsx';
import { PlayerPicker } from '../players/picker.tsx';
import { PlayerName } from '../players/player-name.tsx';
import { RemovePlayerButton } from '../players/remove-player.tsx';
import { Report } from '../players/report.tsx';
import { EmptySeat, seatedPlayer } from '../players/seat.tsx';
import { DeskLists } from './desk-lists.tsx';
import { HowItWorks } from './how-it-works.tsx';
import { useListedProfiles } from './listed-profiles.ts';
import { PrizeTotals } from './prize-totals.tsx';
import { prizeWon, resultsCsv } from './results-csv.ts';
import { RunOut } from './run-out.tsx';

const MOST_RESULTS_SHOWN = 50;

/** All that the person behind the booth needs, as far as their role allows. */
export function Desk({ timesCleared, onClear }: { timesCleared: number; onClear(): void }) {
  const house = useHouse();
  const { me, player, games, may } = house;
  const action = useAction();
  const list = resultsOf(me.subject);
  // A turn is listed as soon as it is stored, but not shown while its last reels still turn.
  const results = (list.read() ?? []).filter(
    ({ playerId, version }) => playerId !== player?.id || version <= player.version,
  );
  const shown = results.slice(-MOST_RESULTS_SHOWN).reverse();
  const { profiles, readAfresh } = useListedProfiles(shown);
  const isStaff = me.roles.length > 0;

  async function saveList() {
    // Read again, as another tab may have added to it.
    const all = list.read() ?? [];
    if (all.length === 0) return 'The list is empty, so there is nothing to save.';
    await readAfresh(all);
    const name = `booth-results-${fileStamp()}.csv`;
    download(name, 'text/csv', [resultsCsv(all, games.rules, profiles)]);
    const saved = new Set(all.map(turnOf));
    const addedSince = (list.read() ?? []).filter((result) => !saved.has(turnOf(result)));
    list.write(addedSince.length > 0 ? addedSince : null);
    return `Saved ${counted(all.length, 'result')} as ${name}, and cleared the list.`;
  }
  function exit(): void {
    onClear();
    location.assign('#/');
  }

  return (
    <div class="stack">
      <section class="panel">
        <h2>The desk</h2>
        {isStaff && <RunOut />}
        {isStaff && <PlayerPicker key={timesCleared} withRemoved />}
        {!seatedPlayer(house) && <EmptySeat mayEnrol={!isStaff} />}
        <div class="desk-buttons">
          {may('attendant') && <AddPlayerButton />}
          {may('manager') && <RemovePlayerButton player={player} />}
          <button type="button" onClick={onClear}>
            New Player
          </button>
          <DialogButton label="Player Report" title={`Report for ${player?.name}`} disabled={!player}>
            {() => player && <Report player={player} />}
          </DialogButton>
          {isStaff && <DialogButton label="Prize Totals">{() => <PrizeTotals />}</DialogButton>}
          {isStaff && <DeskLists />}
          <button {...action.button(saveList)}>Save Data/Clear List</button>
          <button type="button" onClick={exit}>
            Exit
          </button>
        </div>
        <Outcome of={action} />
      </section>
      {results.length > 0 && (
        <section class="panel">
          <h2>Results</h2>
          <Table
            caption="List of results"
            columns={['Player', 'Games', 'Average', 'Wins', 'Prize']}
            rows={shown.map((result) => [
              <PlayerName
                key={turnOf(result)}
                {...house.unlessErased({ ...result, profile: profiles.get(result.playerId) ?? null })}
              />,
              result.games,
              result.average,
              result.wins,
              prizeWon(result, games.rules) ?? 'None',
            ])}
          />
          {results.length > MOST_RESULTS_SHOWN && (
            <p class="hint">The newest of {counted(results.length, 'result')}. All of them are saved.</p>
          )}
        </section>
      )}
      <HowItWorks />
    </div>
  );
}
