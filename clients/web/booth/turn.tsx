import { useEffect, useRef, useState } from 'preact/hooks';
import type { PlayerAnswer } from '../../../api/answers/shapes.ts';
import { counted } from '../../../domain/counted.ts';
import type { Cell } from '../../../domain/games/game.ts';
import type { Line } from '../../../domain/games/reels.ts';
import { MAX_SPINS_PER_COMMIT } from '../../../domain/player/spins.ts';
import { Cabinet, ClosedSign, Meters } from '../cabinet/cabinet.tsx';
import { Display } from '../cabinet/display.tsx';
import { Reels, ReelsInWords } from '../cabinet/reels.tsx';
import { type Landed, useSpin } from '../cabinet/use-spin.ts';
import { useHouse } from '../house/house.ts';
import { useAction } from '../parts/action.tsx';
import { Field } from '../parts/field.tsx';
import { typedCount } from '../parts/typed.ts';
import { Settlement } from './settlement.tsx';

export const RESTING_LINE: Line = [3, 0, 4];

const SUGGESTED_GAMES = 5;

export function Turn({ player }: { player: PlayerAnswer }) {
  const house = useHouse();
  const { open, minGames, maxGames } = house.games.rules.prize;
  const { id, name, turn } = player;
  const { rows, stopped, landed: lastLanded, isSpinning, spin } = useSpin('prize', player);
  const wasVoided = !turn && lastLanded?.player.turn && lastLanded.player.version < player.version;
  const landed = wasVoided ? null : lastLanded;
  const action = useAction([player.version, house.games.revision]);
  /** Null until a number is typed for the next turn. */
  const [typed, setTyped] = useState<string | null>(null);
  const playButton = useRef<HTMLButtonElement>(null);
  const finished = turn ? undefined : landed?.events.find((event) => event.type === 'TurnFinished');
  const isLengthFixed = minGames === maxGames;
  const suggested = String(Math.min(Math.max(SUGGESTED_GAMES, minGames), maxGames));
  const gamesText = typed ?? (finished ? '' : suggested);

  const play = action.on(async () => {
    // A turn cannot be dropped, and may be one of only a few a day, so one press too many must not start another.
    if (finished && typed === null) return 'That turn is over. To play again, choose Another turn.';
    if (!turn) {
      const games = isLengthFixed ? minGames : typedCount(gamesText, 'The number of games', minGames, maxGames);
      await house.client.startTurn({ id, games });
      house.forgetLastSpin();
      setTyped(null);
    }
    await spin();
    return undefined;
  });
  const isOnShow = useRef(true);
  useEffect(
    () => () => {
      isOnShow.current = false;
    },
    [],
  );
  const playRemaining = action.on(async () => {
    for (let isOpen = true; isOpen && isOnShow.current; )
      isOpen = (await spin({ count: MAX_SPINS_PER_COMMIT })).player.turn !== null;
    // The button has gone, and Play does nothing until another turn is chosen.
    playButton.current?.focus({ preventScroll: true });
    return undefined;
  });
  const anotherTurn = action.on(() => {
    house.forgetLastSpin();
    playButton.current?.focus();
    return undefined;
  });

  const question = isLengthFixed ? `A turn has ${counted(minGames, 'game')}.` : 'How many games will you play?';
  const greeting = turn
    ? `${name}'s turn goes on: ${turn.played} of ${counted(turn.games, 'game')} played.`
    : `Welcome, ${name}! ${question}`;
  return (
    <Cabinet title="Prize booth" tone="violet" isWinning={finished !== undefined && landed?.prizeName !== undefined}>
      <ClosedSign isOpen={open || turn !== null} />
      <div class="glass">
        <Reels rows={rows ?? [RESTING_LINE]} stopped={stopped} lit={landed ? matchingCells(landed.spun.reels) : []} />
      </div>
      <Display action={action}>{landed ? <Score landed={landed} /> : isSpinning ? 'Spinning…' : greeting}</Display>
      {/* Above Play, where the scroll to the ending cannot bring it under a finger that is still tapping. */}
      {finished && (
        <button type="button" class="key" onClick={anotherTurn}>
          Another turn
        </button>
      )}
      <Meters
        readings={{
          Points: pointsOf(landed),
          Total: (turn ?? finished)?.points ?? 0,
          'Games left': turn ? turn.games - turn.played : 0,
        }}
      />
      <form class="turn-form" onSubmit={play}>
        {!isLengthFixed && (
          <Field
            label="Number of games"
            keys="numeric"
            value={turn ? String(turn.games) : gamesText}
            onInput={setTyped}
            readOnly={turn !== null}
          />
        )}
        <button ref={playButton} type="submit" class="play" aria-disabled={action.isBusy}>
          Play
        </button>
        {turn && turn.games - turn.played > 1 && (
          <button type="button" class="key play-remaining" aria-disabled={action.isBusy} onClick={playRemaining}>
            Play the remaining games
          </button>
        )}
      </form>
      <div class="ending" aria-live="polite">
        {finished && landed && <Settlement turn={finished} landed={landed} />}
      </div>
    </Cabinet>
  );
}

function pointsOf(landed: Landed | null): number {
  return landed?.spun.game === 'prize' ? landed.spun.points : 0;
}

function matchingCells([line]: Line[]): Cell[] {
  return (
    line?.flatMap((symbol, column): Cell[] =>
      line.indexOf(symbol) === line.lastIndexOf(symbol) ? [] : [[0, column]],
    ) ?? []
  );
}

function Score({ landed }: { landed: Landed }) {
  const points = pointsOf(landed);
  const { turn } = landed.player;
  return (
    <div>
      <ReelsInWords rows={landed.spun.reels} />
      <strong class={points > 0 ? 'headline' : 'headline lost'}>{points > 0 ? `${points} points` : 'No match'}</strong>{' '}
      {turn ? `${counted(turn.games - turn.played, 'game')} to go.` : 'That was the last game.'}
    </div>
  );
}
