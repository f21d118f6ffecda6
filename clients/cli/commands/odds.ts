import { InvalidArgumentError } from 'commander';
import { offerAnswer } from '../../../api/answers/from-state.ts';
import { MAX_VISITORS } from '../../../domain/booth/odds.ts';
import { MAX_TURN_GAMES, PRIZES } from '../../../domain/booth/scoring.ts';
import { suggestWinsNeeded } from '../../../domain/booth/within-stock.ts';
import type { OddsQuestion } from '../../../domain/games/game.ts';
import { isStudioGameName } from '../../../domain/games/names.ts';
import { oddsOf } from '../../../domain/games/odds-sheet.ts';
import { oddsWork } from '../../../domain/games/slot/odds/sheet.ts';
import { CannotWalk } from '../../../domain/games/slot/odds/walked.ts';
import { orFault } from '../../../domain/games/studio/play.ts';
import type { HouseDefinition } from '../../../domain/house.ts';
import { REVISION_0, type Rules } from '../../../domain/rules/document.ts';
import { refuseStudioSections } from '../../../domain/rules/studio-sections.ts';
import { CliCommand } from '../command.ts';
import { BadInput } from '../failure.ts';
import { grouped } from '../figures.ts';
import { readJsonFile } from '../files/json-text.ts';
import { type HouseOption, loadHouse } from '../house-module.ts';
import { rulesIn } from '../rules/rules-file.ts';
import { rulesOrSlot } from '../rules/rules-or-slot.ts';
import { oddsWarnings, printDistributions, printPrizeOdds, printRules, printSuggestion } from '../rules/rules-sheet.ts';
import { workOut } from '../slots/on-threads.ts';
import { printParSheet, warnOnStderr } from '../slots/par-sheet.ts';
import { refuseUnfit, slotIn } from '../slots/slot-file.ts';
import { jsonToStdout, toStdout, warn } from '../terminal.ts';
import { wholeNumberFrom } from '../usage.ts';

export const oddsCommand = new CliCommand('odds')
  .summary('work out the odds of a slot or of a rules file, offline')
  .description(`\
Work out the odds of a slot, or of the built-in games under some rules. Needs no
running house. --games, --visitors and --stock are about the prize game.

A slot's return is exact where it can be counted. Otherwise it is simulated, and
shown with the margin of its 95% interval. --margin and --exact sharpen it.

With --house, it adds that module's games. Their odds are exact if their draws
are few enough to count, and otherwise simulated. A game with settings needs a
rules file that has them.`)
  .withHouse()
  .withThreads()
  .argument(
    '[file]',
    'a slot or rules, or what "slots show --json" or "rules --json" prints; - reads standard input (default: the default rules)',
  )
  .option(
    '--games <number>',
    `the games in a turn, 1 to ${grouped(MAX_TURN_GAMES)} (default: several lengths that the rules allow)`,
    wholeNumberFrom(1, MAX_TURN_GAMES),
  )
  .option(
    '--visitors <number>',
    'also show the stock of prizes that this many visitors need, at one turn each',
    wholeNumberFrom(1, MAX_VISITORS),
  )
  .option(
    '--stock <counts>',
    'your stock of the six prizes, the smallest first, with commas; suggests settings under which it lasts for --visitors at least 95% of the time',
    sixCounts,
  )
  .option(
    '--margin <points>',
    "simulate until each of a slot's returns is known to within this many points, such as 0.1; half the margin takes four times as long",
    points,
  )
  .option('--exact', 'walk every window of a slot that tumbles, draws only stops and carries nothing between spins')
  .notWith('margin')
  .withJson()
  .examples(
    'odds',
    'odds examples/lantern-night.json',
    'odds game.json --margin 0.1',
    'odds examples/fair-house.json --games 10 --visitors 2000',
    'odds rules.json --house house.js',
    'odds --games 10 --visitors 2000 --stock 600,400,150,50,10,1',
  )
  .action(showOdds);

function sixCounts(typed: string): number[] {
  const counts = typed.trim().split(/\s*,\s*/);
  if (counts.length === PRIZES.length && counts.every((count) => /^\d{1,9}$/.test(count))) return counts.map(Number);
  throw new InvalidArgumentError('It must be six whole numbers with commas between, such as 600,400,150,50,10,1.');
}

const LEAST_MARGIN = 0.01;

function points(typed: string): number {
  if (/^\d*\.?\d+$/.test(typed) && Number(typed) >= LEAST_MARGIN) return Number(typed);
  throw new InvalidArgumentError(`It must be a number of points from ${LEAST_MARGIN} up, such as 0.1.`);
}

type OddsOptions = OddsQuestion &
  HouseOption & { threads?: number; stock?: number[]; margin?: number; exact?: true; json?: true };

async function showSlotOdds(value: unknown, path: string, options: OddsOptions): Promise<void> {
  const { games, visitors, margin, exact, json } = options;
  const { definition } = await slotIn(value, path);
  if (games || visitors) throw new BadInput('--games and --visitors are for the prize game, and this file is a slot.');
  const work = oddsWork(definition, { marginPercent: margin, walk: exact });
  const odds = await workOut(work, options.threads).catch((error) => {
    if (!(error instanceof CannotWalk)) return refuseUnfit(path)(error);
    throw new BadInput(`--exact cannot walk this slot, since ${error.message}. Simulate it, as with --margin 0.1.`);
  });
  if (!json) return printParSheet(definition.name, definition, odds);
  jsonToStdout({ odds });
  warnOnStderr(odds);
}

/** Adds a section for each game that needs no settings. Throws if one of the house's games could not be opened. */
function rulesFor(house: HouseDefinition, given: Rules): Rules {
  const [rules, opened] = [{ ...given }, { ...REVISION_0.rules }];
  for (const [name, game] of house.studioGames) {
    if (!isStudioGameName(name)) continue;
    if (!rules[name] && orFault(() => game.refuseSettings({ open: false })) === null) rules[name] = { open: false };
    if (rules[name]) opened[name] = { ...rules[name], open: true };
  }
  const refusal = refuseStudioSections(opened, REVISION_0.rules, house);
  if (refusal) throw new BadInput(refusal.detail);
  return rules;
}

async function showOdds(path: string | undefined, options: OddsOptions): Promise<void> {
  const { stock, visitors, games } = options;
  if (stock && !visitors) throw new BadInput('--stock needs --visitors, to know how many turns it must last for.');
  const value = path === undefined ? undefined : await readJsonFile(path);
  if (path !== undefined && rulesOrSlot(value) === 'slot') return showSlotOdds(value, path, options);
  if (options.margin || options.exact) throw new BadInput('--margin and --exact are for the file of a slot.');
  const house = await loadHouse(options);
  const rules = rulesFor(house, path === undefined ? REVISION_0.rules : rulesIn(value, path).rules);
  const odds = oddsOf(rules, { games, visitors, house });
  const sheet = { rules, odds, ...offerAnswer(house) };
  const { minGames, maxGames } = rules.prize;
  if (games && (games < minGames || games > maxGames)) {
    warn(`These rules do not allow a turn of length ${games}. Its odds are shown all the same.`);
  }

  const question =
    stock && visitors ? { stock, visitors, minGames: games ?? minGames, maxGames: games ?? maxGames } : undefined;
  const suggestion = question && suggestWinsNeeded(question);

  if (options.json) {
    jsonToStdout({ rules, odds, suggestion });
    return warn(oddsWarnings(sheet));
  }
  // The long tables go first, so that what matters most is what stays on the screen.
  printDistributions(sheet);
  if (!house.without.includes('prize')) {
    printPrizeOdds(rules, odds, visitors);
    toStdout('');
  }
  printRules(path === undefined ? 'The default rules, revision 0' : `The rules in ${path}`, sheet);
  if (question && suggestion) printSuggestion(rules, question, suggestion);
}
