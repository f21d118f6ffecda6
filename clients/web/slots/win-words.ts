import { counted } from '../../../domain/counted.ts';
import type { Rows, SlotWin, Step } from '../../../domain/games/shown.ts';
import type { SlotDefinition } from '../../../domain/games/slot/definition.ts';
import { dollars } from '../../../domain/money.ts';
import { symbolName } from './symbol-face.tsx';

/** Which of the spin's lines won, or null for any other kind of win. */
export function lineIndexOf({ line }: SlotWin): number | null {
  return line.startsWith('line') ? Number(line.slice('line'.length)) - 1 : null;
}

function waysOf({ cells, count = 0 }: SlotWin): number {
  const byReel = Array.from({ length: count }, (_, reel) => cells.filter((cell) => cell[1] === reel).length);
  return byReel.reduce((product, cellsOnReel) => product * cellsOnReel, 1);
}

const KINDS: Record<string, string> = {
  anywhere: 'Anywhere',
  cluster: 'Cluster',
  scatter: 'Scatter',
  holdAndWin: 'Hold and win',
};

/** `Line 4: 3 × Bell pays $0.50` */
export function winWords(definition: SlotDefinition, win: SlotWin, cents = win.winCents): string {
  const [name, amount] = [win.group ?? symbolName(definition, win.symbol ?? 0), dollars(cents)];
  if (win.line === 'all') return `All the wins of this spin pay ${amount}`;
  if (win.line === 'special') return `Special symbol: ${name} on ${counted(win.count ?? 0, 'reel')} pays ${amount}`;
  const line = lineIndexOf(win);
  const how = line !== null ? `Line ${line + 1}` : (KINDS[win.line] ?? counted(waysOf(win), 'way'));
  return `${how}: ${win.count} × ${name} pays ${amount}`;
}

/** What a step does, besides any wins that it has. */
export function stepWords(definition: SlotDefinition, step: Step): string | null {
  const { multiplier = 1, symbol = 0, respinsLeft = 0, cells } = step;
  const left = `${counted(respinsLeft, 'respin')} left`;
  return {
    land: 'The reels have stopped',
    mystery: `The mystery symbol is ${symbolName(definition, symbol)}`,
    expand: 'Wilds fill their reels',
    pay: multiplier > 1 ? `At × ${multiplier}` : null,
    tumble: 'New symbols fall',
    booster: `Boosters: wins × ${multiplier}`,
    scatters: step.wins ? null : 'Scatters',
    special: null,
    multiplier: `Wins × ${multiplier}`,
    hold: `Hold and win: ${cells.length} held, ${left}`,
    respin: `${cells.length || 'No'} more held, ${left}`,
    collect: step.wins ? null : 'The held symbols pay nothing',
    maxWin: 'The most that a round can win',
  }[step.type];
}

/** For a screen reader, which hears the result but does not see the reels stop. */
export function windowWords(definition: SlotDefinition, rows: Rows): string {
  const nameOf = (symbol: number | null) => (symbol === null ? 'gap' : symbolName(definition, symbol));
  return rows.map((row) => row.map(nameOf).join(', ')).join('; ');
}

export const buyName = ({ buys }: SlotDefinition, id: string) => buys?.[id]?.name ?? id;
