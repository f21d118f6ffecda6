import { dollars } from '../../../domain/money.ts';
import { OddsLine } from '../cabinet/odds-line.tsx';
import { Pattern } from '../cabinet/reels.tsx';
import { useHouse } from '../house/house.ts';
import { ChangePlayer } from '../players/seat.tsx';

export function HowToWin({ betCents }: { betCents: number }) {
  const { rules, odds } = useHouse().games;
  const awards = [
    { name: 'Three alike', symbols: [1, 1, 1], bets: rules.bandit.triplePays },
    { name: 'Two side by side', symbols: [2, 2, null], bets: rules.bandit.pairPays },
  ];
  return (
    <section class="panel">
      <h2>How to win</h2>
      <p>
        Match symbols along any of eight lines: three rows, three columns and two diagonals. Every line that wins is
        paid.
      </p>
      <ul class="pay-table">
        {awards.map(({ name, symbols, bets }) => (
          <li key={name}>
            <Pattern symbols={symbols} />
            <span>
              {name} <small>{bets} × your bet</small>
            </span>
            <strong>{dollars(bets * betCents)}</strong>
          </li>
        ))}
      </ul>
      <OddsLine odds={odds.bandit} />
      <ChangePlayer />
    </section>
  );
}
