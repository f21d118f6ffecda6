import { counted } from '../../../domain/counted.ts';
import type { SlotWin } from '../../../domain/games/shown.ts';
import type { SlotDefinition } from '../../../domain/games/slot/definition.ts';
import { dollars } from '../../../domain/money.ts';
import { productOf, type WinSum } from './show/scenes.ts';
import type { Tile, Tiles } from './show/tiles.ts';
import { symbolName } from './symbol-face.tsx';

/** Which of the spin's lines won, or null for any other kind of win. */
export function lineIndexOf({ line }: SlotWin): number | null {
  return line.startsWith('line') ? Number(line.slice('line'.length)) - 1 : null;
}

const KINDS: Record<string, string> = {
  anywhere: 'Anywhere',
  cluster: 'Cluster',
  scatter: 'Scatter',
  holdAndWin: 'Hold and win',
};

const FACTOR_WORDS: Partial<Record<WinSum['factors'][number]['by'], string>> = {
  ways: ' ways',
  waysWithWilds: ' for ways and wilds',
  lines: ' lines',
};

/** `$0.25 × 2 × 3`, or null for a win that is just what its table says. */
export function factorWords({ baseCents, factors }: WinSum, isShort = false): string | null {
  const times = factors.map(({ by, times }) => times.toLocaleString('en-US') + ((!isShort && FACTOR_WORDS[by]) || ''));
  return times.length > 0 ? [dollars(baseCents), ...times].join(' × ') : null;
}

/** `Line 4: 3 × Bell pays $0.25 × 2 = $0.50` */
export function winWords(definition: SlotDefinition, sum: WinSum): string {
  const { win, cents } = sum;
  const name = win.group ?? symbolName(definition, win.symbol ?? 0);
  const factors = factorWords(sum);
  const amount =
    cents < productOf(sum)
      ? `${factors ?? dollars(sum.baseCents)}, of which the maximum win leaves ${dollars(cents)}`
      : `${factors ? `${factors} = ` : ''}${dollars(cents)}`;
  if (win.line === 'special') return `Special symbol: ${name} on ${counted(win.count ?? 0, 'reel')} pays ${amount}`;
  const line = lineIndexOf(win);
  const how = line !== null ? `Line ${line + 1}: ` : KINDS[win.line] ? `${KINDS[win.line]}: ` : '';
  return `${how}${win.count} × ${name} pays ${amount}`;
}

/** For a screen reader, which hears the result but does not see the reels stop. Row by row. */
export function windowWords(definition: SlotDefinition, tiles: Tiles): string {
  const words = ({ symbol, multiplier, cents }: Tile) =>
    [symbolName(definition, symbol), multiplier && `times ${multiplier}`, cents && dollars(cents)]
      .filter(Boolean)
      .join(' ');
  const rows = [...Array(Math.max(...tiles.map(({ length }) => length))).keys()];
  return rows.map((row) => tiles.map((column) => (column[row] ? words(column[row]) : 'gap')).join(', ')).join('; ');
}
