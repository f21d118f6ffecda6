/** What is drawn over the reels for some wins: their pay lines, and their amounts. */
import type { Cell } from '../../../../domain/games/shown.ts';
import { dollars } from '../../../../domain/money.ts';
import type { WinSum } from '../show/scenes.ts';
import type { Tiles } from '../show/tiles.ts';
import { factorWords, lineIndexOf } from '../win-words.ts';
import { cellsOn, type Shape } from './shape.ts';

/** More at once would hide the symbols. The cells are lit all the same, and each win then has its turn. */
const MOST_MARKED = 6;

export function WinMarks({ shape, tiles, wins }: { shape: Shape; tiles: Tiles; wins: WinSum[] }) {
  if (wins.length > MOST_MARKED) return null;
  /** In percent of the glass. */
  const middleOf = ([row, reel]: Cell) => [
    (100 * (reel + 0.5)) / tiles.length,
    (100 * (row + 0.5)) / cellsOn(shape, tiles[reel]?.length ?? 1),
  ];
  const lines = [...new Set(wins.flatMap(({ win }) => lineIndexOf(win) ?? []))];
  const taken: Cell[] = [];
  return (
    <div class="win-marks" aria-hidden="true">
      <svg class="win-lines" viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        {lines.map((index) => {
          const points = (shape.lines[index] as number[]).map((row, reel) => middleOf([row, reel])).join(' ');
          return (
            <g key={index} style={{ '--line': `hsl(${(40 + index * 67) % 360} 95% 68%)` }}>
              <polyline points={points} />
              <polyline points={points} />
            </g>
          );
        })}
      </svg>
      {wins.map((sum) => {
        // Held coins have their own amounts on them.
        const cell = sum.win.line !== 'holdAndWin' && freeCell(sum.win.cells, taken, tiles);
        if (!cell) return null;
        taken.push(cell);
        const [left, top] = middleOf(cell);
        return (
          <p key={`${cell} ${sum.cents}`} class="win-amount" style={{ left: `${left}%`, top: `${top}%` }}>
            <small>{factorWords(sum, true)}</small> {dollars(sum.cents)}
          </p>
        );
      })}
    </div>
  );
}

/** The one nearest to the middle of them all that has no amount on it or beside it, and if possible no multiplier. */
function freeCell(cells: Cell[], taken: Cell[], tiles: Tiles): Cell | undefined {
  const mean = (axis: 0 | 1) => cells.reduce((sum, cell) => sum + cell[axis], 0) / cells.length;
  const [row, reel] = [mean(0), mean(1)];
  const distance = (cell: Cell) =>
    Math.hypot(cell[0] - row, cell[1] - reel) + (tiles[cell[1]]?.[cell[0]]?.multiplier ? 99 : 0);
  return cells
    .filter((cell) => !taken.some((other) => other[0] === cell[0] && Math.abs(other[1] - cell[1]) < 2))
    .sort((a, b) => distance(a) - distance(b))[0];
}
