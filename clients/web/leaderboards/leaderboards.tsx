import { useState } from 'preact/hooks';
import type { Leaderboard } from '../../../api/answers/journal-shapes.ts';
import { dayOf } from '../../../domain/calendar.ts';
import { dollars } from '../../../domain/money.ts';
import { houseTimeZone } from '../../../domain/rules/document.ts';
import { accountPlayerId } from '../../../domain/streams.ts';
import { BOARD_LENGTH } from '../../../domain/views/leaderboards.ts';
import { useHouse } from '../house/house.ts';
import { LagNotice, useLagOf } from '../house/view-lag.tsx';
import { Choice } from '../parts/choice.tsx';
import { longDay } from '../parts/days.ts';
import { Loaded, useLiveLoad } from '../parts/loading.tsx';

const BOARDS = [
  { board: 'biggest-win', title: 'Biggest win', about: 'The most won in one round.', format: dollars },
  { board: 'best-turn', title: 'Best turn', about: 'The highest average at the prize booth.', format: String },
];

const PERIODS = [
  { value: true, title: 'Today' },
  { value: false, title: 'All time' },
];

/** Less often than other figures: every idle lobby reads the boards, and each read may fetch 200 names. */
const EVERY_MS = 15_000;

const SHORT_LENGTH = 10;

export function LeaderboardsScreen() {
  return (
    <>
      <h1>The best players</h1>
      <Leaderboards />
    </>
  );
}

export function Leaderboards() {
  const { client, games, offers } = useHouse();
  const kept = BOARDS.filter(({ board }) => board !== 'best-turn' || offers('prize'));
  const timeZone = houseTimeZone(games.rules);
  const [isOfToday, setOfToday] = useState(true);
  const readLag = useLagOf([...kept.map(({ board }) => board), 'player-names', 'suspensions']);
  const load = useLiveLoad(
    async (call) => {
      const day = isOfToday ? dayOf(Date.now(), timeZone) : undefined;
      const lag = await readLag(call);
      const boards = await Promise.all(
        kept.map(async ({ board, ...rest }) => ({ ...rest, ...(await client.getLeaderboard({ board, day }, call)) })),
      );
      return { day, boards, lag: lag ?? (boards.some(({ incomplete }) => incomplete) ? {} : null) };
    },
    [isOfToday, timeZone, kept.length],
    { everyMs: EVERY_MS },
  );

  return (
    <section class="panel leaderboards">
      <div class="row spread">
        <h2>Leaderboards</h2>
        <Choice label="Period" options={PERIODS} chosen={isOfToday} onChoose={setOfToday} />
      </div>
      <LagNotice lag={load.found?.value.lag} />
      <Loaded from={load}>
        {({ day, boards }) => (
          <>
            <div class="columns">
              {boards.map((board) => (
                <Board key={board.title} {...board} />
              ))}
            </div>
            <p class="hint">
              {day ? `${longDay(day)} (${timeZone}).` : 'Since the house opened.'} A new score can take about{' '}
              {EVERY_MS / 1000} seconds to show. On a tie, the earlier score is first.
            </p>
          </>
        )}
      </Loaded>
    </section>
  );
}

interface BoardProps extends Leaderboard {
  title: string;
  about: string;
  format(value: number): string;
}

/** The first few places and the viewer's own, until the rest are asked for. */
function Board({ title, about, format, items }: BoardProps) {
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
