import { useState } from 'preact/hooks';
import type { Leaderboard } from '../../../api/answers/journal-shapes.ts';
import { accountPlayerId } from '../../../domain/streams.ts';
import { BOARD_LENGTH } from '../../../domain/views/leaderboards.ts';
import { useHouse } from '../house/house.ts';

const SHORT_LENGTH = 10;

interface BoardProps extends Leaderboard {
  title: string;
  about: string;
  format(value: number): string;
}

/** The first few places and the viewer's own, until the rest are asked for. */
export function Board({ title, about, format, items }: BoardProps) {
  const { me } = useHouse();
  const [showsAll, setShowsAll] = useState(false);
  // Not `me.playerId`, which may not know yet of an enrolment in another tab.
  const ownId = accountPlayerId(me.subject);
  const places = items.map((item, index) => ({ ...item, place: index + 1, isOwn: item.playerId === ownId }));
  const shown = places.filter(({ place, isOwn }) => showsAll || place <= SHORT_LENGTH || isOwn);
  const isLeftOut = me.playerId !== null && items.length > 0 && !places.some(({ isOwn }) => isOwn);

  return (
    <div class="stack board">
      <div>
        <h3>{title}</h3>
        <p class="hint">{about}</p>
      </div>
      {items.length === 0 ? (
        <p class="nobody">Nobody is on this board yet.</p>
      ) : (
        <ol aria-label={title}>
          {shown.map(({ playerId, name, value, place, isOwn }) => (
            <li key={playerId} value={place} aria-current={isOwn || undefined}>
              <span class="place">{place}</span>{' '}
              <span>
                <bdi>{name}</bdi> {isOwn && <span class="tag">you</span>}
              </span>{' '}
              <span class="score">{format(value)}</span>
            </li>
          ))}
        </ol>
      )}
      {isLeftOut && (
        <p class="hint">
          {items.length < BOARD_LENGTH
            ? 'You are not on this board yet.'
            : `You are not among the best ${BOARD_LENGTH}.`}
        </p>
      )}
      {items.length > SHORT_LENGTH && (
        <button type="button" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? `Show the best ${SHORT_LENGTH}` : `Show all ${items.length}`}
        </button>
      )}
    </div>
  );
}
