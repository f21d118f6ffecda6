/** What the web pages and the terminal both say, so that they say it the same way. */
import { CHECKPOINT, JOURNAL } from '../domain/audit/faults.ts';
import { counted } from '../domain/counted.ts';
import { dollars } from '../domain/money.ts';

const LINE_NAMES: Record<string, string> = {
  row1: 'Top row',
  row2: 'Middle row',
  row3: 'Bottom row',
  column1: 'Left column',
  column2: 'Middle column',
  column3: 'Right column',
  diagonalDown: 'Diagonal down',
  diagonalUp: 'Diagonal up',
};

/** The `line` of a win, for a person. */
export function lineName(line: string): string {
  return LINE_NAMES[line] ?? line.replace('machine', 'Machine ');
}

export function cashOutSentence({ amountCents, netCents }: { amountCents: number; netCents: number }): string {
  const result = netCents === 0 ? 'broke even' : `${netCents > 0 ? 'won' : 'lost'} ${dollars(Math.abs(netCents))}`;
  return `You ${result}. ${dollars(amountCents)} was paid to your wallet.`;
}

export function steerableSentence(draws: number): string {
  return `${counted(draws, 'draw')} used a server seed that the house chose when it already knew the client seed. A rotation with a new client seed rules that out from then on.`;
}

/** Where a verdict's fault is. */
export function faultPlace(stream: string, version: number): string {
  if (stream === CHECKPOINT) return `The checkpoint of ${counted(version, 'entry', 'entries')}`;
  return stream === JOURNAL ? `The journal, entry ${version}` : `${stream}, version ${version}`;
}

export const SEED_RENEWED = 'The house changed its seed, so a new client seed was chosen to keep your draws fair.';

export const ASK_A_MANAGER = 'To play on, ask a manager for more play money.';
