import type { PlayerAnswer } from '../../../api/answers/shapes.ts';
import type { StandardGame } from '../../../domain/games/names.ts';
import { dollars } from '../../../domain/money.ts';
import { ASK_A_MANAGER } from '../../sentences.ts';
import type { CabinetProps } from '../cabinet/cabinet.tsx';
import { PrizePicture, SymbolPicture } from '../cabinet/pictures.tsx';
import { useHouse } from '../house/house.ts';
import { Leaderboards } from '../leaderboards/leaderboards.tsx';
import { Outcome, useAction } from '../parts/action.tsx';
import { DailyBonus, mayClaimBonus } from '../players/daily-bonus.tsx';
import { MoneyInBandit } from '../players/money-in-bandit.tsx';
import { PlayStopped, stopSentence } from '../protection/play-stopped.tsx';
import { useLimits } from '../protection/use-limits.ts';
import { SlotCards } from '../slots/slot-cards.tsx';

export function Lobby() {
  const { player, offers } = useHouse();
  const hasGames = offers('bandit') || offers('classic') || offers('prize');
  return (
    <div class="lobby">
      <h1>{hasGames ? 'Pick a game' : 'Welcome'}</h1>
      <p class="hint">
        {player ? `${player.name} has ${dollars(player.walletCents)} in the wallet.` : 'It is all play money.'}
      </p>
      {player && <MoneyInBandit player={player} />}
      {player && !player.removed && <Today key={player.id} player={player} />}
      <div class="game-cards">
        <SlotCards whenNone={!hasGames && <p class="hint">There is no game to play on these pages now.</p>} />
        <GameCard game="bandit" title="Bandit" tone="red" pictures={[0, 0, 0]}>
          Nine symbols, eight lines, and a bet that you choose.
        </GameCard>
        <GameCard game="classic" title="Classic" tone="blue" pictures={[1, 1, 2]}>
          One dollar and one button spin every machine at once.
        </GameCard>
        <GameCard game="prize" title="Prize booth" tone="violet" pictures={[3, 6, 5]}>
          Score points, flip coins, and take a prize home.
        </GameCard>
      </div>
      <p>
        The house commits to its draws before you play. <a href="#/history">Check any spin in your history.</a>
      </p>
      <p>
        <a href="#/limits">Set limits, or take a break.</a>
      </p>
      <Leaderboards />
    </div>
  );
}

function GameCard({
  game,
  title,
  tone,
  pictures,
  children,
}: CabinetProps & { game: StandardGame; pictures: number[] }) {
  const { games, offers } = useHouse();
  if (!offers(game)) return null;
  return (
    <a class={`cabinet ${tone}`} href={`#/${game === 'prize' ? 'booth' : game}`}>
      <h2 class="marquee">{title}</h2>
      <div class="glass" aria-hidden="true">
        <div class="reels">
          {pictures.map((picture, place) => (
            <div key={place} class="reel">
              {game === 'prize' ? <PrizePicture prize={picture} /> : <SymbolPicture symbol={picture} />}
            </div>
          ))}
        </div>
      </div>
      <p class="display">{games.rules[game].open ? children : 'Closed for now.'}</p>
    </a>
  );
}

/** A player who may not play is told so, and is offered no bonus. */
function Today({ player }: { player: PlayerAnswer }) {
  const { games, holds } = useHouse();
  const limits = useLimits(player).found?.value;
  const action = useAction([player.version]);
  if (!limits) return null;
  const mayPlay = holds(player) && !stopSentence(limits);
  const isBroke = player.walletCents + player.machineCents === 0 && !mayClaimBonus(player, games.rules, Date.now());
  return (
    <div class="today">
      <PlayStopped limits={limits} />
      <Outcome of={action} />
      {mayPlay && isBroke && <p class="hint">{ASK_A_MANAGER}</p>}
      {mayPlay && <DailyBonus player={player} action={action} />}
    </div>
  );
}
