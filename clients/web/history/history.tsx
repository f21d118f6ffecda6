import type { PlayerAnswer } from '../../../api/answers/shapes.ts';
import { useHouse } from '../house/house.ts';
import { useLoad } from '../parts/loading.tsx';
import { PlayerPicker } from '../players/picker.tsx';
import { Audit } from './audit.tsx';
import { Timeline } from './timeline.tsx';
import { WatchAlert, WatchNote, watchHouse } from './watch.tsx';

export function History() {
  const { client, me, player, may, holds } = useHouse();
  const watch = useLoad((options) => watchHouse(client, options), []);
  const isStaff = me.roles.length > 0;
  const isReadable = player && (may('auditor') || holds(player));
  return (
    <>
      <div class="title-row">
        <h1>
          History{player && ' of '}
          {player && <bdi>{player.name}</bdi>}
        </h1>
        {isStaff && <PlayerPicker withRemoved />}
      </div>
      <div class="stack">
        <WatchAlert of={watch} />
        {isReadable ? <Timeline key={player.id} head={player} /> : <p class="panel">{whyEmpty(player, isStaff)}</p>}
        {!player && may('auditor') && <Audit player={null} />}
        <WatchNote of={watch} />
      </div>
    </>
  );
}

function whyEmpty(player: PlayerAnswer | null, isStaff: boolean): string {
  if (player) return "Only the player's own account, an auditor or a manager may read this history.";
  return isStaff ? 'Choose a player to read their history.' : 'Your history starts with your first game.';
}
