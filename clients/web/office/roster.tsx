import { useState } from 'preact/hooks';
import type { Page, PlayerView, RosterEntry } from '../../../api/answers.ts';
import type { Client } from '../../../api/client.ts';
import { playerIdOf } from '../../../domain/streams.ts';
import { useHouse } from '../house/house.ts';
import { Outcome, useAction } from '../parts/action.tsx';
import { Field } from '../parts/field.tsx';
import { Loaded, useLoad } from '../parts/loading.tsx';
import { filledPage, type ReadPage, usePages } from '../parts/pages.tsx';
import { AddPlayerButton } from '../players/add-player.tsx';
import { RemovePlayerButton } from '../players/remove-player.tsx';
import { Report } from '../players/report.tsx';
import { Grant } from './grant.tsx';

const PAGE_NAMES = 25;

/** The roster drops removed players, so they are found among the streams, at one read a player. */
async function removedPlayers(client: Client, cursor?: string): Promise<Page<RosterEntry>> {
  const { items, nextCursor } = await client.listStreams({ cursor, limit: PAGE_NAMES });
  const players = await Promise.all(
    items.flatMap(({ stream }) => playerIdOf(stream) ?? []).map((id) => client.getPlayer({ id })),
  );
  return { items: players.filter((player) => player.removed), nextCursor };
}

export function Roster() {
  const { client, player, may } = useHouse();
  const [prefix, setPrefix] = useState('');
  const [showsRemoved, setShowsRemoved] = useState(false);
  const read: ReadPage<RosterEntry> = (cursor) =>
    showsRemoved ? removedPlayers(client, cursor) : client.listPlayers({ prefix, cursor, limit: PAGE_NAMES });
  const first = useLoad(() => filledPage(read), [prefix, showsRemoved]);
  return (
    <div class="columns roster">
      <section class="panel">
        <h2>Roster</h2>
        <div class="row">
          <Field label="Name starts with" value={prefix} onInput={setPrefix} readOnly={showsRemoved} />
          {may('attendant') && <AddPlayerButton onAdded={first.reload} />}
        </div>
        {may('auditor') && (
          <label class="check">
            <input type="checkbox" checked={showsRemoved} onChange={() => setShowsRemoved(!showsRemoved)} />
            Show removed players instead
          </label>
        )}
        <Loaded from={first}>{(page) => <Names first={page} read={read} />}</Loaded>
      </section>
      {player ? (
        <PlayerFile key={player.id} player={player} onRemoved={first.reload} />
      ) : (
        <p class="panel hint">Choose a name to see their report.</p>
      )}
    </div>
  );
}

function Names({ first, read }: { first: Page<RosterEntry>; read: ReadPage<RosterEntry> }) {
  const { client, player, choose } = useHouse();
  const { items, more } = usePages(first, read, 'More names');
  const action = useAction();
  return (
    <>
      {items.length === 0 && <p class="hint">Nobody found.</p>}
      <ul class="names">
        {items.map(({ id, name, kind }) => (
          <li key={id}>
            <button
              type="button"
              aria-pressed={id === player?.id}
              onClick={action.on(async () => void choose(await client.getPlayer({ id })))}
            >
              <bdi>{name}</bdi> {kind === 'account' && <span class="tag">account</span>}
            </button>
          </li>
        ))}
      </ul>
      {more}
      <Outcome of={action} />
    </>
  );
}

function PlayerFile({ player, onRemoved }: { player: PlayerView; onRemoved(): void }) {
  const { may } = useHouse();
  return (
    <section class="panel">
      <h2>
        <bdi>{player.name}</bdi> <span class="tag">{player.removed ? 'removed' : player.kind}</span>
      </h2>
      <Report player={player} />
      {may('manager') && !player.removed && <Grant player={player} />}
      <div class="row spread">
        {(may('auditor') || player.kind === 'walk-in') && <a href="#/history">Open the history</a>}
        {may('manager') && <RemovePlayerButton player={player} onRemoved={onRemoved} />}
      </div>
    </section>
  );
}
