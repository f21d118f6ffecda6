import { useEffect } from 'preact/hooks';
import type { FinishedTurn, PlayerReport } from '../../../api/answers/shapes.ts';
import { counted } from '../../../domain/counted.ts';
import { dollars } from '../../../domain/money.ts';
import { studioGamesIn } from '../../../domain/rules/document.ts';
import { Meters } from '../cabinet/cabinet.tsx';
import { useHouse } from '../house/house.ts';
import type { NamedPlayer } from '../house/profile.ts';
import { Loaded, useLoad } from '../parts/loading.tsx';
import { Pages } from '../parts/paging.tsx';
import { Table } from '../parts/table.tsx';
import { Time } from '../parts/time.tsx';
import { MoneyInBandit } from './money-in-bandit.tsx';
import { PrizesWon } from './prizes-won.tsx';
import { ProfileCard } from './profile-card.tsx';
import { useReport } from './use-report.ts';

export function Report({ player }: { player: NamedPlayer }) {
  const { offers } = useHouse();
  const report = useReport(player.id);
  const isStale = (report.found?.value.player.version ?? player.version) < player.version;
  useEffect(() => void (isStale && report.reload()), [isStale, player.version]);
  const moneyGames = (games: PlayerReport['games']) => ({
    ...((offers('bandit') || games.bandit.spins > 0) && { Bandit: games.bandit }),
    ...((offers('classic') || games.classic.spins > 0) && { Classic: games.classic }),
    Slots: games.slots,
    ...Object.fromEntries(studioGamesIn(games).map((name) => [name, games[name]])),
  });
  return (
    <Loaded from={report}>
      {({ player: now, games, ...prizes }) => (
        <div class="stack">
          <ProfileCard key={player.id} player={player} />
          <Meters
            readings={{
              Wallet: dollars(now.walletCents),
              ...(offers('bandit') && { Machine: dollars(now.machineCents) }),
            }}
          />
          {!offers('bandit') && <MoneyInBandit player={player} />}
          <Table
            caption="Money games"
            columns={['Game', 'Spins', 'Staked', 'Won']}
            rows={Object.entries(moneyGames(games)).map(([game, totals]) => [
              game,
              totals.spins,
              dollars(totals.stakedCents),
              dollars(totals.wonCents),
            ])}
          />
          {(offers('prize') || games.prize.spins > 0) && (
            <p>
              Prize booth: {counted(games.prize.turns, 'turn')} finished, {counted(games.prize.spins, 'game')},{' '}
              {counted(games.prize.points, 'point')}.
            </p>
          )}
          {(offers('prize') || games.prize.turns > 0) && <PrizesWon report={{ player: now, games, ...prizes }} />}
          {games.prize.turns > 0 && <PastTurns playerId={now.id} turns={games.prize.turns} />}
        </div>
      )}
    </Loaded>
  );
}

function PastTurns({ playerId, turns }: { playerId: string; turns: number }) {
  const { client } = useHouse();
  const read = (cursor?: string) => client.listTurns({ id: playerId, cursor, limit: 10 });
  return (
    <Loaded from={useLoad(() => read(), [playerId, turns])}>
      {(first) => (
        <Pages first={first} read={read} moreLabel="Earlier turns">
          {turnsTable}
        </Pages>
      )}
    </Loaded>
  );
}

function turnsTable(turns: FinishedTurn[]) {
  const rows = turns.map(({ at, games, average, wins, prizeName }) => [
    <Time key={at} at={at} />,
    games,
    average,
    wins,
    prizeName ?? 'None',
  ]);
  return <Table caption="Finished turns" columns={['Turn', 'Games', 'Average', 'Wins', 'Prize']} rows={rows} />;
}
