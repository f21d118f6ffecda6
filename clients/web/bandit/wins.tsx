import type { Win } from '../../../domain/games/shown.ts';
import { dollars } from '../../../domain/money.ts';
import { lineName } from '../../sentences.ts';
import { Payout } from '../cabinet/payout.tsx';
import { ReelsInWords } from '../cabinet/reels.tsx';
import type { Landed } from '../cabinet/use-spin.ts';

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
  const hasPaid = spun.game !== 'prize' && spun.winCents > 0;
  return (
    <div>
      <ReelsInWords rows={spun.reels} />
      {hasPaid ? <Payout spun={spun} cheer="You won" /> : 'You lost, try again.'}
      {hasPaid && (
        <ul class="win-list">
          {wins.map(({ line, winCents }) => (
            <li key={line} class={line}>
              {lineName(line)} {dollars(winCents)}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
