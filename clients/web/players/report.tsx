import { useEffect } from 'preact/hooks';
import { counted } from '../../../domain/counted.ts';
import { dollars } from '../../../domain/money.ts';
import { Meters } from '../cabinet/cabinet.tsx';
import type { NamedPlayer } from '../house/profile.ts';
import { Loaded } from '../parts/loading.tsx';
import { Table } from '../parts/table.tsx';
import { PastTurns } from './past-turns.tsx';
import { PrizesWon } from './prizes-won.tsx';
import { ProfileCard } from './profile-card.tsx';
import { useReport } from './use-report.ts';

export function Report({ player }: { player: NamedPlayer }) {
  const report = useReport(player.id);
  const isStale = (report.found?.value.player.version ?? player.version) < player.version;
  useEffect(() => void (isStale && report.reload()), [isStale, player.version]);
  return (
    <Loaded from={report}>
      {({ player: now, games, ...prizes }) => (
        <div class="stack">
          <ProfileCard key={player.id} player={player} />
          <Meters readings={{ Wallet: dollars(now.walletCents), Machine: dollars(now.machineCents) }} />
          <Table
            caption="Money games"
            columns={['Game', 'Spins', 'Staked', 'Won']}
            rows={Object.entries({ Bandit: games.bandit, Classic: games.classic, Slots: games.slots }).map(
              ([game, totals]) => [game, totals.spins, dollars(totals.stakedCents), dollars(totals.wonCents)],
            )}
          />
          <p>
            Prize booth: {counted(games.prize.turns, 'turn')} finished, {counted(games.prize.spins, 'game')},{' '}
            {counted(games.prize.points, 'point')}.
          </p>
          <PrizesWon report={{ player: now, games, ...prizes }} />
          {games.prize.turns > 0 && <PastTurns playerId={now.id} turns={games.prize.turns} />}
        </div>
      )}
    </Loaded>
  );
}
