import type { Win } from '../../../domain/games/shown.ts';
import { dollars } from '../../../domain/money.ts';
import { lineName } from '../../sentences.ts';
import { OddsLine } from '../cabinet/odds-line.tsx';
import { Payout } from '../cabinet/payout.tsx';
import { Awards } from '../cabinet/reels.tsx';
import type { Landed } from '../cabinet/use-spin.ts';
import { useHouse } from '../house/house.ts';
import { ChangePlayer } from '../players/seat.tsx';

/** Drawn over the grid, each in the colour that its name has in the result. */
export function WinLines({ wins }: { wins: Win[] }) {
  return (
    <svg class="win-lines" viewBox="0 0 3 3" preserveAspectRatio="none" aria-hidden="true">
      {wins.map(({ line, cells }) => {
        const points = cells.map(([row, column]) => `${column + 0.5},${row + 0.5}`).join(' ');
        return (
          <g key={line} class={line}>
            <polyline points={points} />
            <polyline points={points} />
          </g>
        );
      })}
    </svg>
  );
}

export function SpinResult({ landed: { spun, wins = [] } }: { landed: Landed }) {
  return (
    <Payout spun={spun} cheer="You won" whenLost="You lost, try again.">
      <ul class="win-list">
        {wins.map(({ line, winCents }) => (
          <li key={line} class={line}>
            {lineName(line)} {dollars(winCents)}
          </li>
        ))}
      </ul>
    </Payout>
  );
}

export function HowToWin({ betCents }: { betCents: number }) {
  const { rules, odds } = useHouse().games;
  const paying = (bets: number) => ({ note: `${bets} × your bet`, cents: bets * betCents });
  const awards = [
    { name: 'Three alike', symbols: [1, 1, 1], ...paying(rules.bandit.triplePays) },
    { name: 'Two side by side', symbols: [2, 2, null], ...paying(rules.bandit.pairPays) },
  ];
  return (
    <section class="panel">
      <h2>How to win</h2>
      <p>
        Match symbols along any of eight lines: three rows, three columns and two diagonals. Every line that wins is
        paid.
      </p>
      <Awards awards={awards} />
      <OddsLine odds={odds.bandit} />
      <ChangePlayer />
    </section>
  );
}
