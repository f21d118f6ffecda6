import { useEffect, useRef, useState } from 'preact/hooks';
import type { PlayerAnswer } from '../../../api/answers/shapes.ts';
import { counted } from '../../../domain/counted.ts';
import type { Line } from '../../../domain/games/reels.ts';
import type { Cell } from '../../../domain/games/shown.ts';
import { MAX_SPINS_PER_COMMIT } from '../../../domain/player/spins.ts';
import { Cabinet, ClosedSign, Meters } from '../cabinet/cabinet.tsx';
import { Display } from '../cabinet/display.tsx';
import { Reels, ReelsInWords } from '../cabinet/reels.tsx';
import { type Landed, useSpin } from '../cabinet/use-spin.ts';
import { useHouse } from '../house/house.ts';
import { useAction } from '../parts/action.tsx';
import { Field } from '../parts/field.tsx';
import { typedCount } from '../parts/typed.ts';
import { useObstacle } from '../protection/obstacle.ts';
import { Settlement } from './settlement.tsx';
import { useWatchedTurn } from './watched-turn.ts';

export const RESTING_LINE: Line = [3, 0, 4];

const SUGGESTED_GAMES = 5;

export function Turn({ player }: { player: PlayerAnswer }) {
  const house = useHouse();
  const { open, minGames, maxGames } = house.games.rules.prize;
  const { id, name } = player;
  const { rows, stopped, landed: lastLanded, isOvertaken, isSpinning, spin } = useSpin('prize', player);
  const watched = useWatchedTurn(player);
  const finished = lastLanded?.events.find((event) => event.type === 'TurnFinished');
  const endedElsewhere = !finished && !isSpinning && watched.endedElsewhere;
  // The end of a turn stays on show until this desk moves on, even if another desk has started the next.
  const isOver = Boolean(finished || endedElsewhere);
  const turn = isOver ? null : player.turn;
  const landed = finished || !(endedElsewhere || isOvertaken) ? lastLanded : null;
  const { obstacle, timesCleared } = useObstacle(player, null, isSpinning);
  const action = useAction([player.version, house.games.revision, timesCleared]);
  /** Null until a number is typed for the next turn. */
  const [typed, setTyped] = useState<string | null>(null);
  const playButton = useRef<HTMLButtonElement>(null);
  const isLengthFixed = minGames === maxGames;
  const suggested = String(Math.min(Math.max(SUGGESTED_GAMES, minGames), maxGames));
  const gamesText = typed ?? (isOver ? '' : suggested);
  const nextLabel = player.turn ? 'Go to the open turn' : 'Another turn';

  const play = action.on(async () => {
    // A turn cannot be dropped, and may be one of only a few a day, so one press too many must not start another.
    if (endedElsewhere || (finished && (typed === null || player.turn)))
      return `That turn is over. To play again, choose ${nextLabel}.`;
    let { version } = watched;
    if (!turn) {
      const games = isLengthFixed ? minGames : typedCount(gamesText, 'The number of games', minGames, maxGames);
      const started = (await house.client.startTurn({ id, games })).player;
      ({ version } = started);
      house.forgetLastSpin();
      watched.moveOn(started);
      setTyped(null);
    }
    await spin({ version });
    return undefined;
  });
  const isOnShow = useRef(true);
  useEffect(
    () => () => {
      isOnShow.current = false;
    },
    [],
  );
  async function playRemaining() {
    for (let now = { ...player, version: watched.version }; now.turn && isOnShow.current; )
      now = (await spin({ count: MAX_SPINS_PER_COMMIT, version: now.version })).player;
    // The button has gone, and Play does nothing until another turn is chosen.
    playButton.current?.focus({ preventScroll: true });
  }
  const anotherTurn = action.on(() => {
    house.forgetLastSpin();
    watched.moveOn(player);
    playButton.current?.focus();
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
      <Display
        action={endedElsewhere ? { ...action, problem: null, said: null } : action}
        obstacle={finished ? null : obstacle}
      >
        {landed ? <Score landed={landed} /> : isSpinning ? 'Spinning…' : endedElsewhere || greeting}
      </Display>
      {/* Above Play, where the scroll to the ending cannot bring it under a finger that is still tapping. */}
      {isOver && (
        <button type="button" class="key" onClick={anotherTurn}>
          {nextLabel}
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
          <button class="key play-remaining" {...action.button(playRemaining)}>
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
  const isMatched = (symbol: number) => line?.indexOf(symbol) !== line?.lastIndexOf(symbol);
  return line?.flatMap((symbol, column): Cell[] => (isMatched(symbol) ? [[0, column]] : [])) ?? [];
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
