/** Rules and their exact odds, laid out for a manager. */
import type { Games } from '../../../api/answers/shapes.ts';
import type { StockQuestion, Suggestion } from '../../../domain/booth/within-stock.ts';
import { counted } from '../../../domain/counted.ts';
import { returnText } from '../../../domain/games/distribution.ts';
import { moneyOddsIn, type Odds, studioLossWarning, studioOddsIn } from '../../../domain/games/odds-sheet.ts';
import { DEFAULT_HOUSE } from '../../../domain/house.ts';
import { dollars } from '../../../domain/money.ts';
import { type Rules, settingsOf, studioGamesIn } from '../../../domain/rules/document.ts';
import { grouped, percent } from '../figures.ts';
import { table } from '../table.ts';
import { printSection, toStdout } from '../terminal.ts';

/** Rules, their odds, and how the house differs from the default one. */
type Sheet = Omit<Games, 'revision'>;

export function oddsWarnings({ odds, without }: Sheet): string[] {
  return [
    ...moneyOddsIn(odds, without).map(([, { warning }]) => warning),
    ...studioOddsIn(odds).map(([game, each]) => studioLossWarning(game, each)),
  ].flatMap((warning) => (warning ? `Warning: ${warning}` : []));
}

/** The rules in words, and what the money games return under them. */
export function printRules(title: string, sheet: Sheet): void {
  toStdout(title, 'bold');
  toStdout(inWords(sheet));
  const rows = moneyOddsIn(sheet.odds, sheet.without).map(
    ([game, { rtp, rtpPercent, winChancePercent, standardDeviation, topWin }]) => {
      const [returned, paying] = [`${rtpPercent.toFixed(2)}%`, `${winChancePercent.toFixed(2)}%`];
      return [game, returned, rtp, paying, standardDeviation.toFixed(2), grouped(topWin)];
    },
  );
  if (rows.length > 0) {
    toStdout(['', ...table(['Game', 'Return', 'Exactly', 'Plays that pay', 'Std deviation', 'Top win'], rows)]);
    toStdout('The standard deviation and the top win are in stakes.');
  }
  const studioRows = studioOddsIn(sheet.odds).flatMap(([game, each]) =>
    each.map((odds) => [game, odds.choice === null ? '' : JSON.stringify(odds.choice), returnText(odds), odds.method]),
  );
  if (studioRows.length > 0)
    toStdout(['', ...table(['Game', 'Choice', 'Return at the smallest stake', 'Method'], studioRows)]);
  toStdout(oddsWarnings(sheet), 'yellow');
}

function inWords({ rules, without = [], studioGames = [] }: Sheet): string[] {
  const state = (name: string) => `${name} is ${settingsOf(name, rules)?.open ? 'open' : 'closed'}.`;
  const builtIn = [...DEFAULT_HOUSE.games].flatMap(([name, game]) => {
    const settings = settingsOf(name, rules);
    if (!settings || without.some((left) => left === name)) return [];
    const [first = '', ...more] = game.describe?.(settings) ?? [];
    return [`${state(name)} ${first}`, ...more.map((line) => `  ${line}`)];
  });
  const studio = studioGames.map(({ name, stakesCents }) =>
    settingsOf(name, rules)
      ? `${state(name)} A play costs ${stakesCents.map(dollars).join(', ')}.`
      : `${name} is closed, and has no odds, until the rules have a section for it.`,
  );
  const missing = studioGamesIn(rules).filter((name) => !studioGames.some((game) => game.name === name));
  const { startingCents, dailyBonusCents, maxStakeCents, privateNames } = rules;
  return [
    `A new player starts with ${dollars(startingCents)}.`,
    ...(dailyBonusCents ? [`The daily bonus is ${dollars(dailyBonusCents)}.`] : []),
    ...(maxStakeCents ? [`No spin may stake more than ${dollars(maxStakeCents)}.`] : []),
    ...(privateNames ? ['Players are added by profile, so their names can be erased.'] : []),
    ...builtIn,
    ...studio,
    ...missing.map((name) => `${name} has no odds and takes no play without --house and the module that defines it.`),
  ];
}

export function printPrizeOdds({ prize: { names } }: Rules, { prize }: Odds, visitors?: number): void {
  toStdout('prize: the chance of each result of a turn', 'bold');
  const chances = prize.turns.map(({ games, noPrize, prizes }) => [
    grouped(games),
    ...[noPrize, ...prizes].map((chance) => percent(100 * chance)),
  ]);
  toStdout(table(['Games', 'No prize', ...names], chances));
  toStdout(
    `A game scores ${prize.pointsPerGame} points on average, and scores at all ${prize.scoreChance} of the time.`,
  );
  if (visitors === undefined) return;

  const stockTable = (title: string, pick: (stock: { expected: number; enough: number }) => string) => {
    const rows = prize.turns.map(({ games, stock = [] }) => [grouped(games), ...stock.map(pick)]);
    toStdout(['', title], 'bold');
    toStdout(table(['Games', ...names], rows));
  };
  const crowd = `${counted(visitors, 'visitor')} at one turn each`;
  stockTable(`Prizes won on average by ${crowd}`, ({ expected }) => expected.toFixed(1));
  stockTable('Stock of each that is enough 99 times in 100', ({ enough }) => grouped(enough));
}

export function printSuggestion({ prize: { names } }: Rules, question: StockQuestion, suggestion: Suggestion): void {
  const { stock, visitors, minGames, maxGames } = question;
  const { winsNeeded, confidence, expected } = suggestion;
  const isFixed = minGames === maxGames;
  toStdout(['', `For the stock to last ${counted(visitors, 'visitor')} at one turn each`], 'bold');
  const rows = names.map((name, at) => [
    name,
    grouped(stock[at] ?? 0),
    winsNeeded[at] ?? 'withdrawn',
    (expected[at] ?? 0).toFixed(1),
  ]);
  toStdout(table(['Prize', 'Stock', 'Wins needed', isFixed ? 'Won on average' : 'Won on average, at most'], rows));
  const settings = { minGames, maxGames, winsNeeded };
  toStdout([
    `The chance that no prize runs out is at least ${Math.floor(1000 * confidence) / 10}%, with these settings under "prize":`,
    JSON.stringify(settings),
  ]);
  if (!isFixed)
    toStdout('That holds for any length of turn. One length, as with --games 10, usually lets you offer more.');
}

export function printDistributions({ odds, without }: Sheet): void {
  for (const [game, { outcomes, distribution }] of moneyOddsIn(odds, without)) {
    const rows = distribution.map(({ pays, ways, chance }) => [
      pays.toFixed(2),
      grouped(BigInt(ways)),
      percent(100 * chance),
    ]);
    const title = `${game}: every payout, of ${grouped(BigInt(outcomes))} equally likely outcomes`;
    printSection(title, table(['Stakes paid', 'Ways', 'Chance'], rows));
  }
}
