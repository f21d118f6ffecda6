/** What the terminal bandit shows. */
import type { Played, PlayerAnswer } from '../../../api/answers/shapes.ts';
import { SYMBOLS } from '../../../domain/games/reels.ts';
import { dollars } from '../../../domain/money.ts';
import type { Rules } from '../../../domain/rules/document.ts';
import { lineName } from '../../sentences.ts';
import { toStdout } from '../terminal.ts';

export function printHowToWin({ bandit }: Rules): void {
  toStdout([
    'How to win: match symbols on any row, column or diagonal. Every line pays.',
    `  Three of a kind pays ${bandit.triplePays} x your bet.`,
    bandit.pairPays > 0 ? `  Two side by side pay ${bandit.pairPays} x your bet.` : '  Two side by side pay nothing.',
  ]);
  if (!bandit.open) toStdout('The house has closed the bandit for now. You can still cash out.', 'yellow');
}

export function printBalances({ walletCents, machineCents, betCents }: PlayerAnswer): void {
  const balances = `Wallet ${dollars(walletCents)}   Machine ${dollars(machineCents)}   Bet ${dollars(betCents)}`;
  toStdout(['', balances], 'bold');
}

const CELL_WIDTH = Math.max(...SYMBOLS.map((word) => word.length));

export function printSpin(reels: number[][], wins: NonNullable<Played['wins']>, stakeCents: number): void {
  const word = (symbol: number | undefined) => SYMBOLS[symbol ?? -1] ?? '?';
  const edge = `+${'-'.repeat(CELL_WIDTH + 2)}`.repeat(3).concat('+');
  const rows = reels.map((row) => `| ${row.map((symbol) => word(symbol).padEnd(CELL_WIDTH)).join(' | ')} |`);
  toStdout([edge, ...rows, edge]);

  for (const { line, cells, winCents } of wins) {
    const [row = 0, column = 0] = cells[0] ?? [];
    toStdout(`${lineName(line)}: ${cells.length} x ${word(reels[row]?.[column])} pays ${dollars(winCents)}`);
  }
  const totalCents = wins.reduce((sum, win) => sum + win.winCents, 0);
  if (totalCents > stakeCents) toStdout(`You won ${dollars(totalCents)} in total!`, 'green');
  else if (totalCents > 0) toStdout(`You got ${dollars(totalCents)} back.`);
  else toStdout('You lost, try again.');
}
