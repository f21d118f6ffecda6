import type { PlayerAnswer } from '../../../api/answers/shapes.ts';
import { dollars } from '../../../domain/money.ts';
import { ASK_A_MANAGER } from '../../sentences.ts';
import { PrizePicture, SymbolPicture } from '../cabinet/pictures.tsx';
import { useHouse } from '../house/house.ts';
import { Leaderboards } from '../leaderboards/leaderboards.tsx';
import { Outcome, useAction } from '../parts/action.tsx';
import { DailyBonus, mayClaimBonus } from '../players/daily-bonus.tsx';
import { MoneyInBandit } from '../players/money-in-bandit.tsx';
import { PlayStopped, stopSentence } from '../protection/play-stopped.tsx';
import { useLimits } from '../protection/use-limits.ts';
import { SlotCards } from '../slots/slot-cards.tsx';

const GAMES = [
  {
    game: 'bandit',
    path: 'bandit',
    title: 'Bandit',
    tone: 'red',
    pictures: [0, 0, 0],
    pitch: 'Nine symbols, eight lines, and a bet that you choose.',
  },
  {
    game: 'classic',
    path: 'classic',
    title: 'Classic',
    tone: 'blue',
    pictures: [1, 1, 2],
    pitch: 'One dollar and one button spin every machine at once.',
  },
  {
    game: 'prize',
    path: 'booth',
    title: 'Prize booth',
    tone: 'violet',
    pictures: [3, 6, 5],
    pitch: 'Score points, flip coins, and take a prize home.',
  },
] as const;

export function Lobby() {
  const { games, player, offers } = useHouse();
  const cards = GAMES.filter(({ game }) => offers(game));
  return (
    <div class="lobby">
      <h1>{cards.length > 0 ? 'Pick a game' : 'Welcome'}</h1>
      <p class="hint">
        {player ? `${player.name} has ${dollars(player.walletCents)} in the wallet.` : 'It is all play money.'}
      </p>
      {player && <MoneyInBandit player={player} />}
      {player && !player.removed && <Today key={player.id} player={player} />}
      <div class="game-cards">
        <SlotCards whenNone={cards.length === 0 && <p class="hint">There is no game to play on these pages now.</p>} />
        {cards.map(({ game, path, title, tone, pictures, pitch }) => (
          <a key={game} class={`cabinet ${tone}`} href={`#/${path}`}>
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
            <p class="display">{games.rules[game].open ? pitch : 'Closed for now.'}</p>
          </a>
        ))}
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
