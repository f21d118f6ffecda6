import type { PlayerAnswer } from '../../../api/answers/shapes.ts';
import { useHouse } from '../house/house.ts';
import { Loaded } from '../parts/loading.tsx';
import { PlayerPicker } from '../players/picker.tsx';
import { ChangePlayer, EmptySeat, seatedPlayer } from '../players/seat.tsx';
import { BreakForm } from './break-form.tsx';
import { LimitsForm } from './limits-form.tsx';
import { PlayStopped } from './play-stopped.tsx';
import { ReminderChoice } from './reminder.tsx';
import { useLimits } from './use-limits.ts';

/** The one place where a player sets limits, chooses a reminder and takes a break. */
export function Limits() {
  const house = useHouse();
  const player = seatedPlayer(house);
  return (
    <div class="narrow stack limits">
      <h1>Limits and breaks</h1>
      {player ? (
        <Settings key={player.id} player={player} />
      ) : (
        <section class="panel">
          <h2>Whose limits?</h2>
          {house.may('attendant') && <PlayerPicker />}
          <EmptySeat mayEnrol={house.me.roles.length === 0} />
        </section>
      )}
    </div>
  );
}

function Settings({ player }: { player: PlayerAnswer }) {
  return (
    <>
      <div class="row spread">
        <p class="hint">
          For <bdi>{player.name}</bdi>.
        </p>
        <ChangePlayer />
      </div>
      <Loaded from={useLimits(player)}>
        {(limits) => (
          <>
            <PlayStopped limits={limits} />
            <LimitsForm id={player.id} limits={limits} />
            <ReminderChoice id={player.id} />
            <BreakForm id={player.id} breakUntil={limits.breakUntil} />
          </>
        )}
      </Loaded>
    </>
  );
}
