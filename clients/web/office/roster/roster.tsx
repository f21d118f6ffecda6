import { useEffect, useRef, useState } from 'preact/hooks';
import type { RosterEntry } from '../../../../api/answers/shapes.ts';
import type { CallOptions } from '../../../../api/client/methods.ts';
import { useHouse } from '../../house/house.ts';
import type { NamedPlayer } from '../../house/profile.ts';
import { Outcome, useAction } from '../../parts/action.tsx';
import { Checkbox, Field } from '../../parts/field.tsx';
import { Loaded, useLiveLoad } from '../../parts/loading.tsx';
import { Pages } from '../../parts/paging.tsx';
import { AddPlayerButton } from '../../players/add-player.tsx';
import { findPlayers } from '../../players/find-players.ts';
import { PlayerName } from '../../players/player-name.tsx';
import { RemovePlayerButton } from '../../players/remove-player.tsx';
import { Report } from '../../players/report.tsx';
import { Credit } from './credit.tsx';
import { FindByAccount } from './find-by-account.tsx';
import { PlayerLimits } from './player-limits.tsx';

export function Roster() {
  const { client, games, player, may, unlessErased } = useHouse();
  const [typed, setTyped] = useState('');
  const file = useRef<HTMLDivElement>(null);
  const [showsRemoved, setShowsRemoved] = useState(false);
  const read = (cursor?: string, call?: CallOptions) =>
    findPlayers(client, { text: typed, isRemoved: showsRemoved, cursor }, call);
  const first = useLiveLoad((call) => read(undefined, call), [typed, showsRemoved], { isCostly: typed !== '' });
  useEffect(
    () => void (first.found && first.reload()),
    [player?.profile?.displayName, player?.profile?.ref, unlessErased],
  );
  // On a narrow screen the report is under the names, out of sight.
  const showFile = () => requestAnimationFrame(() => file.current?.scrollIntoView({ block: 'nearest' }));
  return (
    <div class="columns roster">
      <section class="panel">
        <h2>Roster</h2>
        <div class="row">
          <Field
            label={games.rules.privateNames ? 'Find a name or a reference' : 'Find a name'}
            value={typed}
            onInput={setTyped}
          />
          {may('attendant') && <AddPlayerButton onAdded={first.reload} />}
        </div>
        <Checkbox label="Show removed players instead" isChecked={showsRemoved} onChange={setShowsRemoved} />
        <FindByAccount onChosen={showFile} />
        {typed.trim() === '' && first.found?.value.items.some(({ profile }) => profile) && (
          <p class="hint">Sorted by the name in the history, which is in small print under a profile's name.</p>
        )}
        <Loaded from={first}>
          {(page) => (
            <Pages first={page} read={read} moreLabel="More names">
              {(items) => <Names items={items} onChosen={showFile} />}
            </Pages>
          )}
        </Loaded>
      </section>
      <div ref={file} class="player-file">
        {player ? (
          <PlayerFile key={player.id} player={player} onRemoved={first.reload} />
        ) : (
          <p class="panel hint">Choose a name to see their report.</p>
        )}
      </div>
    </div>
  );
}

function Names({ items, onChosen }: { items: RosterEntry[]; onChosen(): void }) {
  const { client, player, choose, unlessErased } = useHouse();
  const action = useAction();
  const open = ({ id, profile }: RosterEntry) =>
    action.on(async () => {
      choose(await client.getPlayer({ id }), profile);
      onChosen();
    });
  return (
    <>
      {items.length === 0 && <p class="hint">Nobody found.</p>}
      <ul class="names">
        {items.map(unlessErased).map((entry) => (
          <li key={entry.id}>
            <button type="button" aria-pressed={entry.id === player?.id} onClick={open(entry)}>
              <PlayerName name={entry.name} profile={entry.id === player?.id ? player.profile : entry.profile} />{' '}
              {entry.kind === 'account' && <span class="tag">account</span>}
            </button>
          </li>
        ))}
      </ul>
      <Outcome of={action} />
    </>
  );
}

function PlayerFile({ player, onRemoved }: { player: NamedPlayer; onRemoved(): void }) {
  const { may } = useHouse();
  return (
    <section class="panel">
      <h2>
        <bdi>{player.name}</bdi> <span class="tag">{player.removed ? 'removed' : player.kind}</span>
      </h2>
      <Report player={player} />
      {may('manager') && !player.removed && <Credit player={player} />}
      {!player.removed && <PlayerLimits player={player} />}
      <div class="row spread">
        {(may('auditor') || player.kind === 'walk-in') && <a href="#/history">Open the history</a>}
        {may('manager') && <RemovePlayerButton player={player} onRemoved={onRemoved} />}
      </div>
    </section>
  );
}
