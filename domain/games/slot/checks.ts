/** What can be wrong between the fields of a definition. Every stored definition passes these, so none may be tightened. */

import { dollars, MAX_AMOUNT_CENTS } from '../../money.ts';
import { sum } from '../../sum.ts';
import { assetWords } from './assets.ts';
import { holdAndWinProblems } from './features/hold-and-win.ts';
import { mysteryProblems } from './features/mystery.ts';
import { wildsIn } from './features/wilds.ts';
import { notInSymbols, type Path, type Problem, symbolId, unknownSymbols, valuesOf } from './fields.ts';
import { isPicture, PICTURES } from './pictures.ts';
import { buyId, type DefinitionFields, freeSpinRules, type SpinRules, tallestOf } from './schema.ts';
import { themeProblems } from './theme.ts';

interface Names {
  ids: string[];
  groups: string[];
}

const NEEDS_LINES = 'must be left out: it is only for pay lines';

export function* problemsIn(definition: DefinitionFields): Generator<Problem> {
  const { symbols, groups = {}, reels, freeSpins = {}, buys = {} } = definition;
  const names = { ids: symbols.map(({ id }) => id), groups: Object.keys(groups) };
  const free = freeSpinRules(definition);
  yield* symbolProblems(definition, names);
  yield* themeProblems(definition.theme ?? {}, [definition.holdAndWin, free.holdAndWin]);

  const isInherited = (rule: unknown) => freeSpins[rule as keyof SpinRules] === undefined;
  function problemsOf(rules: SpinRules): Problem[] {
    const usersOf = (rule: string) => (isInherited(rule) ? [definition, free] : [rules]);
    // With the wrong number of strips, all the rest would seem wrong too.
    const others = rules.reels.length === reels.length ? spinProblems(rules, names, usersOf) : [];
    return [...others, ...stripProblems(['reels'], rules, reels.length, names)];
  }
  const ofPaid = problemsOf(definition);
  const said = new Set(ofPaid.map(String));
  yield* ofPaid;
  for (const [path, message] of problemsOf(free)) {
    if (!isInherited(path[0])) yield [['freeSpins', ...path], message];
    else if (!said.has(String([path, message]))) yield [path, `${message}, since the free spins use it too`];
  }

  if (freeSpins.special) {
    const path = ['freeSpins', 'special'];
    yield* unknownSymbols(path, freeSpins.special, names.ids);
    if (!Array.isArray(free.lines)) yield [path, NEEDS_LINES];
    if (free.tumble) yield [path, 'cannot go together with tumble'];
  }

  const topCoin = Math.max(...definition.coinCents);
  const tooDear = `must not make a round cost more than ${dollars(MAX_AMOUNT_CENTS)}`;
  for (const [index, cents] of definition.coinCents.entries()) {
    if (cents * definition.costCoins > MAX_AMOUNT_CENTS) yield [['coinCents', index], tooDear];
  }
  for (const [id, buy] of Object.entries(buys)) {
    for (const { message } of buyId.safeParse(id).error?.issues ?? []) yield [['buys', id], message];
    if (topCoin * buy.costCoins > MAX_AMOUNT_CENTS) yield [['buys', id, 'costCoins'], tooDear];
    if (buy.reels)
      yield* stripProblems(['buys', id, 'reels'], { ...definition, reels: buy.reels }, reels.length, names);
  }
}

function* symbolProblems({ symbols, groups = {} }: DefinitionFields, { ids }: Names): Generator<Problem> {
  const pictureRule = `must be one emoji, ${assetWords('image')}, or one of ${PICTURES.join(', ')}`;
  for (const [index, { id, picture }] of symbols.entries()) {
    if (ids.indexOf(id) < index) yield [['symbols', index, 'id'], `repeats "${id}"`];
    if (picture && !isPicture(picture)) yield [['symbols', index, 'picture'], pictureRule];
  }
  for (const [id, members] of Object.entries(groups)) {
    if (ids.includes(id) || !symbolId.safeParse(id).success) {
      yield [['groups', id], 'must have an id of 1 to 12 letters, digits or _ that no symbol has'];
    }
    for (const [index, member] of members.entries()) yield* unknownSymbols(['groups', id, index], member, ids);
  }
}

function* stripProblems(path: Path, rules: SpinRules, count: number, { ids }: Names): Generator<Problem> {
  const { reels, lines, wild, mystery } = rules;
  if (reels.length !== count) yield [path, `must have ${count} strips, as reels has`];
  for (const [reel, strip] of reels.entries()) {
    const stop = strip.findIndex((id) => !ids.includes(id));
    if (stop >= 0)
      yield [[...path, reel, stop], `(reel ${reel + 1}, stop ${stop + 1}) ${notInSymbols(strip[stop] ?? '')}`];
  }
  if (lines !== 'ways') return;
  const isWild = (id: string) => wildsIn(wild).some(({ symbol }) => symbol === id);
  if (reels[0]?.some(isWild)) yield [[...path, 0], '(reel 1) must not have the wild in a ways game'];
  if (mystery && reels[0]?.includes(mystery.symbol) && valuesOf(mystery.becomes).some(isWild)) {
    yield [[...path, 0], '(reel 1) must not have a mystery symbol that can become a wild in a ways game'];
  }
}

/** `usersOf` gives the kinds of spin that share a rule. A count or a direction need only make sense in one of them. */
function* spinProblems(rules: SpinRules, names: Names, usersOf: (rule: string) => SpinRules[]): Generator<Problem> {
  yield* shapeProblems(rules);
  yield* roleProblems(rules, names);
  yield* tableProblems(rules, names, usersOf);
  if (rules.mystery) yield* mysteryProblems(rules.mystery, names.ids);
  if (rules.holdAndWin) yield* holdAndWinProblems(rules.holdAndWin);
  if ((rules.direction ?? 'left') !== 'left' && !usersOf('direction').some(({ lines }) => Array.isArray(lines))) {
    yield [['direction'], NEEDS_LINES];
  }
}

const hasDrawnHeights = ({ rows }: SpinRules) => Array.isArray(rows) && rows.some(Array.isArray);

function* shapeProblems(rules: SpinRules): Generator<Problem> {
  const { reels, lines } = rules;
  const heights = tallestOf(rules);
  if (heights.length !== reels.length)
    return yield [['rows'], `must give a height for each of the ${reels.length} reels`];
  if (!Array.isArray(lines)) return;
  if (hasDrawnHeights(rules)) yield [['rows'], 'must not be drawn in a game with pay lines'];
  const rows = new Set(heights).size === 1 ? `from 0 to ${Math.max(...heights) - 1}` : 'within its height';
  const isOnReel = (row: number, reel: number) => Number.isInteger(row) && row >= 0 && row < (heights[reel] ?? 0);
  for (const [index, line] of lines.entries()) {
    if (line.length !== reels.length || !line.every(isOnReel)) {
      yield [['lines', index], `(line ${index + 1}) must give a row ${rows} for each of the ${reels.length} reels`];
    }
  }
}

function* roleProblems(rules: SpinRules, { ids, groups }: Names): Generator<Problem> {
  const wilds = wildsIn(rules.wild);
  const others = (['booster', 'holdAndWin', 'mystery'] as const).flatMap((role) =>
    rules[role] ? { symbol: rules[role].symbol, path: [role] } : [],
  );
  const roles = [...wilds, ...others];
  for (const role of roles) {
    const { symbol, path } = role;
    yield* unknownSymbols([...path, 'symbol'], symbol, ids);
    const first = roles.find((other) => other.symbol === symbol);
    if (first !== role) yield [[...path, 'symbol'], `is "${symbol}", which ${first?.path.join('.')} has already`];
  }
  for (const { path, expands, sticky, except = [] } of wilds) {
    if (expands && rules.tumble) yield [[...path, 'expands'], 'cannot go together with tumble'];
    if (sticky && rules.tumble) yield [[...path, 'sticky'], 'cannot go together with tumble'];
    if (sticky && hasDrawnHeights(rules)) yield [[...path, 'sticky'], 'cannot go together with drawn heights in rows'];
    for (const [index, id] of except.entries())
      yield* unknownSymbols([...path, 'except', index], id, [...ids, ...groups]);
  }
}

function* tableProblems(
  rules: SpinRules,
  { ids, groups }: Names,
  usersOf: (rule: string) => SpinRules[],
): Generator<Problem> {
  const { lines, pays, scatters = {} } = rules;
  const wilds = wildsIn(rules.wild).map(({ symbol }) => symbol);
  const cellsOf = (some: SpinRules) => sum(tallestOf(some));
  const longestWin = (some: SpinRules) =>
    some.lines === 'anywhere' || some.lines === 'clusters' ? cellsOf(some) : some.reels.length;

  for (const [id, table] of Object.entries(pays)) {
    const path = ['pays', id];
    if (groups.includes(id)) {
      if (!Array.isArray(lines)) yield [path, 'must be left out: a group pays only on pay lines, or as a scatter'];
    } else if (!ids.includes(id)) yield [path, 'is not in symbols'];
    else if (lines === 'ways' && wilds.includes(id))
      yield [path, 'must be left out: in a ways game the wild has no pays'];
    else if (Object.hasOwn(scatters, id) && !wilds.includes(id)) {
      yield [path, `must be left out: a scatter pays by scatters.${id}.pays, unless it is also the wild`];
    }
    yield* countProblems(path, table, Math.max(...usersOf('pays').map(longestWin)));
  }
  for (const [id, scatter] of Object.entries(scatters)) {
    if (!ids.includes(id) && !groups.includes(id)) yield [['scatters', id], 'is not in symbols'];
    for (const name of ['pays', 'freeSpins'] as const) {
      yield* countProblems(['scatters', id, name], scatter[name], Math.max(...usersOf('scatters').map(cellsOf)));
    }
  }
}

function* countProblems(path: Path, table: object | undefined, most: number): Generator<Problem> {
  for (const count of Object.keys(table ?? {})) {
    if (!/^[1-9]\d*$/.test(count) || Number(count) > most) yield [[...path, count], `is not a count from 1 to ${most}`];
  }
}
