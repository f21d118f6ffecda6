import type { ComponentChildren } from 'preact';
import type { PlayerAnswer } from '../../../api/answers/shapes.ts';
import { dollars } from '../../../domain/money.ts';
import { Cabinet, type CabinetProps } from '../cabinet/cabinet.tsx';
import { Reels } from '../cabinet/reels.tsx';
import { type House, useHouse } from '../house/house.ts';
import { Outcome, useAction } from '../parts/action.tsx';
import { NameForm } from './add-player.tsx';
import { PlayerPicker } from './picker.tsx';

/** The player on show, if the person signed in can play for them. */
export function seatedPlayer({ player, holds }: House): PlayerAnswer | null {
  return player && !player.removed && holds(player) ? player : null;
}

interface SeatProps extends Pick<CabinetProps, 'title' | 'tone'> {
  children(player: PlayerAnswer): ComponentChildren;
}

/** Shows a game once it is known who plays it. */
export function Seat({ title, tone, children }: SeatProps) {
  const player = seatedPlayer(useHouse());
  if (player) return <>{children(player)}</>;
  return (
    <div class="narrow">
      <Cabinet title={title} tone={tone}>
        <div class="glass" aria-hidden="true">
          <Reels rows={[[2, 0, 1]]} />
        </div>
        <WhoIsPlaying />
      </Cabinet>
    </div>
  );
}

export function WhoIsPlaying() {
  const { may, me } = useHouse();
  return (
    <div class="panel">
      <h2>Who is playing?</h2>
      {may('attendant') && <PlayerPicker />}
      <EmptySeat mayEnrol={may('attendant') || me.roles.length === 0} />
    </div>
  );
}

/** Why nobody can play yet, and the way to the account's own player. */
export function EmptySeat({ mayEnrol }: { mayEnrol: boolean }) {
  const { client, me, player, games, choose, may } = useHouse();
  const action = useAction();
  const takeSeat = action.on(async () => choose(await client.getPlayer({ id: 'me' })));
  return (
    <>
      {player && (
        <p class="warning">
          <bdi>{player.name}</bdi> {whyNot(player)}
        </p>
      )}
      {me.playerId === null && mayEnrol && <Enrol isStaff={me.roles.length > 0} cents={games.rules.startingCents} />}
      {me.playerId === null && may('auditor') && !may('attendant') && (
        <p class="hint">You are signed in as an auditor, to read and verify. To play, sign in as a player.</p>
      )}
      {me.playerId !== null && me.playerId !== player?.id && (
        <button type="button" onClick={takeSeat}>
          Play as myself
        </button>
      )}
      <Outcome of={action} />
    </>
  );
}

/** For staff it is folded away, so that a visitor's name is not typed into it by mistake. */
function Enrol({ isStaff, cents }: { isStaff: boolean; cents: number }) {
  const form = (
    <div class="stack">
      <p>
        Give {isStaff ? 'your own' : 'a'} name, and start with {dollars(cents)} of play money.
      </p>
      <NameForm kind="account" />
    </div>
  );
  if (!isStaff) return form;
  return (
    <details>
      <summary>Play for yourself</summary>
      {form}
    </details>
  );
}

function whyNot({ removed, kind }: PlayerAnswer): string {
  if (removed) return 'was removed, and cannot play again.';
  return kind === 'account'
    ? 'has an account, and nobody else can play for them.'
    : 'is a walk-in, and only an attendant can play for them.';
}

/** Lets staff give the game to the next person. */
export function ChangePlayer() {
  const house = useHouse();
  if (!house.may('attendant')) return null;
  return (
    <button type="button" onClick={() => house.choose(null)}>
      Change player
    </button>
  );
}
