/** A slot's whole odds sheet, and the simulator behind `odds --margin` and `odds --exact`. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import windfall from '../../../examples/windfall.json' with { type: 'json' };
import { nextMessage, scratchFile, startNode, stop } from '../children.ts';
import { figure, pick, type Sections, table } from '../page.ts';
import { median } from '../rounds.ts';
import type { Scale } from '../scale.ts';
import { SLOT_GAMES, TUMBLING_LINES } from '../slot-games.ts';

const SHOWN_GAMES = [
  '5x4, 40 lines, 8 symbols in stacks',
  'Windfall: 6x5, with tumbles, boosters and two buys',
  'Largest, 100 lines, 3 symbols',
  'Largest simulated, 100 lines from any reel',
];

export async function measureOdds(scale: Scale): Promise<Sections> {
  const header = ['Game', 'Return', 'Odds, s', 'Peak, MB', 'Spins a second'];
  const [rows, { summary, detail }] = [await sheets(scale), await simulator(scale)];
  return {
    odds: `${table(header, pick(rows, SHOWN_GAMES))}\n\n${summary}`,
    'odds-detail': `${table(header, rows)}\n\nThe median of ${scale.oddsRuns}.`,
    simulator: detail,
  };
}

async function sheets({ oddsRuns }: Scale): Promise<string[][]> {
  const rows = [];
  for (const name of Object.keys(SLOT_GAMES)) {
    const runs = [];
    while (runs.length < oddsRuns) {
      const child = startNode(scratchFile('slot-odds.mjs'), [name]);
      runs.push(await nextMessage(child).finally(() => stop(child)));
    }
    const medianOf = (field) => median(runs.map((run) => run[field]));
    rows.push([
      name,
      runs[0].margin === null ? 'exact' : `± ${figure(100 * runs[0].margin, 1)}% of itself`,
      figure(medianOf('ms') / 1000, 1),
      figure(medianOf('megabytes')),
      figure(Math.round(medianOf('spinsPerSecond') / 10_000) * 10_000),
    ]);
  }
  return rows;
}

async function timedOdds(definition, ...flags: string[]) {
  const file = scratchFile('game.json');
  writeFileSync(file, JSON.stringify(definition));
  const startedMs = performance.now();
  const secondsSoFar = () => (performance.now() - startedMs) / 1000;
  const child = spawn(process.execPath, ['dist/cli.js', 'odds', file, '--json', ...flags]);
  let firstAnswer: number | undefined;
  child.stderr.on('data', (line) => {
    if (line.includes('so far it returns')) firstAnswer ??= secondsSoFar();
  });
  const [json] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  return { json, seconds: secondsSoFar(), firstAnswer: firstAnswer ?? secondsSoFar() };
}

async function simulator({ oddsRuns, oddsMargin }: Scale) {
  const game = { ...windfall, buys: undefined };
  const withMargin = (margin, threads) => timedOdds(game, '--margin', `${margin}`, '--threads', `${threads}`);
  const [walks, speedUps] = [[], []];
  while (walks.length < oddsRuns) {
    walks.push(await timedOdds(TUMBLING_LINES, '--exact', '--threads', '1'));
    const [one, two] = [await withMargin(2 * oddsMargin, 1), await withMargin(2 * oddsMargin, 2)];
    if (one.json !== two.json) throw new Error('Two threads came to other figures than one.');
    speedUps.push(one.seconds / two.seconds);
  }
  const sharp = await withMargin(oddsMargin, 2);
  const windows = figure(Number(JSON.parse(walks[0].json).odds.base.outcomes));
  const { rounds, standardDeviation } = JSON.parse(sharp.json).odds;
  const summary = `Windfall without its buys is simulated to a margin of ${oddsMargin} points in ${figure(sharp.seconds)} seconds, on two threads.`;
  const detail = table(
    ['What', 'Result'],
    [
      [
        `\`--exact\` on one thread: 5x3 with 20 lines and tumbles, ${windows} windows`,
        `${figure(median(walks.map(({ seconds }) => seconds)), 1)} s`,
      ],
      [
        `Windfall, whose deviation is ${figure(standardDeviation, 1)} stakes: the first figure`,
        `${figure(sharp.firstAnswer, 1)} s`,
      ],
      [
        `Windfall to a margin of ${oddsMargin} on two threads, in ${figure(rounds / 1e6)} million rounds`,
        `${figure(sharp.seconds)} s`,
      ],
      [
        `Two threads against one, to a margin of ${2 * oddsMargin}, with the same result`,
        `${figure(median(speedUps), 2)} times as fast`,
      ],
    ],
  );
  return { summary, detail };
}
