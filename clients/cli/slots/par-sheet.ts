/** A slot's odds, laid out as the PAR sheet that designers work from. */
import { ratio, returnText } from '../../../domain/games/distribution.ts';
import type { SlotDefinition } from '../../../domain/games/slot/definition.ts';
import { describeSlot } from '../../../domain/games/slot/describe.ts';
import type { Contribution, SlotOdds, SpinOdds } from '../../../domain/games/slot/odds/figures.ts';
import { sum } from '../../../domain/sum.ts';
import { grouped, percent } from '../figures.ts';
import { table } from '../table.ts';
import { printSection, toStdout, warn } from '../terminal.ts';
import { figureText, roundTable } from './round-table.ts';

/** The upper ends of the bands that wins are grouped in, in stakes. */
const BANDS = [1, 2, 5, 10, 25, 100, Number.POSITIVE_INFINITY];

/** Greater counts share the last column. */
const MOST_COUNT_COLUMNS = 7;

const rounded = (value: number) => value.toLocaleString('en-US', { maximumFractionDigits: 2 });

/** The long tables go first, so that what matters most is what stays on the screen. */
export function printParSheet(title: string, definition: SlotDefinition, odds: SlotOdds): void {
  printSection('Stops on each reel', stopCounts(definition, definition.reels));
  const freeReels = definition.freeSpins?.reels;
  if (freeReels) printSection('Stops on each reel in free spins', stopCounts(definition, freeReels));
  for (const [buy, { reels }] of Object.entries(definition.buys ?? {})) {
    if (reels) printSection(`Stops on each reel in the buy ${buy}`, stopCounts(definition, reels));
  }
  printSection('What each symbol returns, by the length of its run or its number of cells', returns(odds));
  if (odds.base.distribution) printSection('What a paid spin wins', winBands(odds.base.distribution));
  printSection(
    'The whole round. A figure with ± is simulated, and 95% sure to lie within that',
    roundTable(definition, odds),
  );

  toStdout(title, 'bold');
  toStdout([...describeSlot(definition), '', ...headlines(odds)]);
  if (odds.warning) toStdout(`Warning: ${odds.warning}`, 'yellow');
}

/** For output as JSON. The warning is in that too, but a person may never read it there. */
export function warnOnStderr({ warning }: SlotOdds): void {
  if (warning) warn(`Warning: ${warning}`);
}

function stopCounts({ symbols }: SlotDefinition, strips: string[][]): string[] {
  const stopsOf = (id: string) => strips.map((strip) => strip.filter((stop) => stop === id).length);
  const rows = symbols.map(({ id, name = '' }) => [id, name, ...stopsOf(id)]);
  const headings = ['Symbol', 'Name', ...strips.map((_, reel) => `Reel ${reel + 1}`)];
  return table(headings, [...rows, ['All', '', ...strips.map(({ length }) => length)]]);
}

function returns({ contributions, marginPercent }: SlotOdds): string[] {
  const allCounts = [...new Set(contributions.map(({ count }) => count))].sort((a, b) => a - b);
  const counts = allCounts.slice(0, MOST_COUNT_COLUMNS);
  const last = Math.max(...counts);
  const total = (some: Contribution[], part: 'basePercent' | 'freePercent' | 'rtpPercent' = 'rtpPercent') =>
    some.length > 0 ? percent(sum(some.map((row) => row[part])), marginPercent === null ? 4 : 2) : '';
  const rowOf = (label: string, some: Contribution[]) => [
    label,
    ...counts.map((count) => total(some.filter((row) => Math.min(row.count, last) === count))),
    ...[total(some, 'basePercent'), total(some, 'freePercent'), total(some)],
  ];
  const labelOf = ({ symbol, scatter }: Contribution) => (scatter ? `${symbol} (scatter)` : symbol);
  const withLabel = (label: string) => contributions.filter((row) => labelOf(row) === label);
  const rows = [...new Set(contributions.map(labelOf))].map((label) => rowOf(label, withLabel(label)));
  const headings = counts.map((count) =>
    count === last && allCounts.length > counts.length ? `x${count} up` : `x${count}`,
  );
  const widest = Math.max(marginPercent ?? 0, ...contributions.map((row) => row.marginPercent ?? 0));
  return [
    ...table(['Symbol', ...headings, 'Paid spin', 'Free spins', 'Total'], [...rows, rowOf('All', contributions)]),
    ...(marginPercent === null ? [] : [`These are simulated, with margins of up to ± ${widest.toFixed(2)} points.`]),
  ];
}

function winBands(distribution: NonNullable<SpinOdds['distribution']>): string[] {
  const rows = BANDS.flatMap((high, index) => {
    const low = BANDS[index - 1] ?? 0;
    const wins = distribution.filter(({ pays }) => pays > 0 && pays >= low && pays < high);
    if (wins.length === 0) return [];
    const chance = sum(wins.map((win) => win.chance));
    const label = low === 0 ? `under ${high}` : Number.isFinite(high) ? `${low} to under ${high}` : `${low} or more`;
    const returned = sum(wins.map((win) => win.pays * win.chance));
    return [[label, percent(100 * chance), grouped(Math.round(1 / chance)), percent(100 * returned)]];
  });
  return table(['Stakes', 'Chance', '1 in', 'Return'], rows);
}

function headlines(odds: SlotOdds): string[] {
  const { method, rounds, triggerChance, meanFreeSpins, round, base, free } = odds;
  const [triggering = 0n, windows = 1n] = triggerChance.split('/').map(BigInt);
  const chance = ratio(triggering, windows);
  const spins = Object.entries({ 'a paid spin': base, ...(free && { 'a free spin': free }) });
  const ofSpins = (figure: (odds: SpinOdds) => string) =>
    spins.map(([name, its]) => `${figure(its)} for ${name}`).join('; ');
  const figureOf = (spin: SpinOdds, name: 'winChancePercent' | 'standardDeviation') => ({
    value: spin[name] ?? 0,
    margin: spin.margins?.[name] ?? null,
  });
  const returned = (value: number, margin: number | null = null) =>
    margin === null ? percent(value, 6) : returnText({ rtpPercent: value, marginPercent: margin });
  const lines = {
    Return: [
      returned(odds.rtpPercent, odds.marginPercent),
      ...(method === 'simulated' ? [`simulated from ${grouped(rounds)} rounds`] : []),
      ...(free ? [`of which the paid spin gives ${returned(base.rtpPercent, base.margins?.rtpPercent)}`] : []),
    ].join(', '),
    'Hit rate': ofSpins((spin) => figureText(figureOf(spin, 'winChancePercent'), '%')),
    Volatility: `a standard deviation, in stakes, of ${figureText(round.standardDeviation, '', 5)} for a round; ${figureText(figureOf(base, 'standardDeviation'), '', 5)} for a paid spin`,
    // A simulated chance stands in the table above, with its margin.
    ...(method === 'exact' && {
      Bonus:
        chance > 0
          ? `1 round in ${rounded(1 / chance)}, with ${rounded(meanFreeSpins / chance)} free spins on average`
          : 'none',
    }),
    'Top win': ofSpins(({ topWin, margins }) => `${margins ? 'at least ' : ''}${rounded(topWin ?? 0)} stakes`),
    ...(base.distribution && { Windows: `${grouped(BigInt(base.outcomes))}, all equally likely` }),
  };
  return Object.entries(lines).map(([name, text]) => `${name.padEnd(12)}${text}`);
}
