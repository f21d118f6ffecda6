import { counted } from '../../../domain/counted.ts';
import type { ShownWindow, SlotWin } from '../../../domain/games/shown.ts';
import type { SlotDefinition } from '../../../domain/games/slot/definition.ts';
import { dollars } from '../../../domain/money.ts';
import { symbolName } from './symbol-face.tsx';

/** Which of the definition's lines won, or null for ways and scatters. */
export function lineIndexOf({ line }: SlotWin): number | null {
  return line.startsWith('line') ? Number(line.slice('line'.length)) - 1 : null;
}

function waysOf({ cells, count = 0 }: SlotWin): number {
  const byReel = Array.from({ length: count }, (_, reel) => cells.filter((cell) => cell[1] === reel).length);
  return byReel.reduce((product, cellsOnReel) => product * cellsOnReel, 1);
}

/** `Line 4: 3 × Bell pays $0.50` */
export function winWords(definition: SlotDefinition, win: SlotWin): string {
  const line = lineIndexOf(win);
  const how = line !== null ? `Line ${line + 1}` : win.line === 'ways' ? counted(waysOf(win), 'way') : 'Scatter';
  return `${how}: ${win.count} × ${symbolName(definition, win.symbol ?? 0)} pays ${dollars(win.winCents)}`;
}

/** For a screen reader, which hears the result but does not see the reels stop. */
export function windowWords(definition: SlotDefinition, { reels }: ShownWindow): string {
  return reels.map((row) => row.map((symbol) => symbolName(definition, symbol)).join(', ')).join('; ');
}

/** `20 lines` or `243 ways` */
export function linesOrWays({ lines, rows, reels }: SlotDefinition): string {
  return lines === 'ways' ? counted(rows ** reels.length, 'way') : counted(lines.length, 'line');
}
