// Small slots whose mechanics are put together at random.
import { readdirSync, readFileSync } from 'node:fs';
import { SlotDefinition } from '../../domain/games/slot/definition.ts';
import { checkLimits } from '../../domain/games/slot/limits.ts';
import { seededRandom } from '../simulation/random.ts';

const IDS = [...'ABCWVSTMXO'];

/**
 * `kind` is `any`; `exact`, for the rules whose return adds up; `plain`, for those whose every payout is counted; or
 * `walked`, for those that draw only stops. The last three are small enough to try every draw of.
 */
export function randomSlots(kind, count) {
  const slots = [];
  for (let seed = 0; slots.length < count; seed++) {
    const given = JSON.parse(JSON.stringify(randomSlot(kind, seededRandom(`${kind} ${seed}`))));
    const { data } = SlotDefinition.safeParse(given);
    try {
      if (data) checkLimits(data);
      if (data) slots.push(data);
    } catch {}
  }
  return slots;
}

/** Every slot that ships. */
export const exampleSlots = () =>
  readdirSync('examples')
    .filter((name) => name.endsWith('.json'))
    .map((name) => JSON.parse(readFileSync(`examples/${name}`, 'utf8')))
    .filter((file) => 'reels' in file);

function randomSlot(kind, { int, chance, pick }) {
  const [isAny, isPlain, isExact] = [kind === 'any', kind === 'plain', kind === 'exact' || kind === 'plain'];
  const list = (length, make) => Array.from({ length }, (_, index) => make(index));
  const maybe = (often, make) => (chance(often) ? make() : undefined);
  const drawn = (make) =>
    kind !== 'walked' && !isPlain && chance(0.35) ? list(int(1, isAny ? 3 : 2), () => [make(), int(1, 5)]) : make();
  const reels = isAny ? int(3, 8) : pick([3, 3, 4]);
  const table = (most, make) => Object.fromEntries(list(int(1, 3), () => [int(1, most), make()]));
  const strips = (isWays) =>
    list(reels, (reel) =>
      list(int(1, isAny ? 14 : 4), () => pick(chance(0.5) || (isWays && reel === 0) ? [...'ABCS'] : IDS)),
    );

  function rules() {
    const how = pick(['lines', 'lines', 'ways', ...(isExact ? [] : ['anywhere', 'clusters'])]);
    const height = () => int(1, isAny ? pick([3, 5, 8]) : 2);
    const heights = chance(0.6) ? Array(reels).fill(height()) : list(reels, height);
    const cells = heights.reduce((sum, rows) => sum + rows);
    const tumble =
      !isExact && chance(0.5)
        ? { multipliers: maybe(0.5, () => [1, 2, 4]), step: maybe(0.5, () => int(0, 2)), carries: isAny && chance(0.5) }
        : undefined;
    const wild = (symbol) => ({
      symbol,
      multiplier: maybe(0.7, () => drawn(() => int(1, 3))),
      expands: !tumble && chance(0.3),
      sticky: isAny && !tumble && chance(0.3),
      except: maybe(isPlain ? 0 : 0.3, () => [pick(['A', 'W', 'LOW'])]),
    });
    const paying = [
      ...'ABC',
      ...(how === 'ways' ? [] : ['W']),
      ...(how === 'lines' && !isPlain && chance(0.4) ? ['LOW', 'MIXED'] : []),
    ];
    const longest = how === 'lines' || how === 'ways' ? reels : cells;
    const scatter = () => ({
      pays: maybe(0.7, () => table(3, () => drawn(() => int(0, 9)))),
      freeSpins: maybe(0.7, () => table(3, () => drawn(() => int(0, 2)))),
      tumbles: chance(0.3),
    });
    return {
      rows: how === 'lines' || chance(0.5) ? heights : heights.map((rows) => drawn(() => pick([rows, height()]))),
      reels: strips(how === 'ways'),
      lines:
        how === 'lines'
          ? list(isAny ? pick([1, 5, 70]) : int(1, 3), () => heights.map((rows) => int(0, rows - 1)))
          : how,
      direction: how === 'lines' && !isPlain ? pick([undefined, 'both', 'adjacent']) : undefined,
      pays: Object.fromEntries(paying.map((id) => [id, table(longest, () => int(0, 6))])),
      wild: maybe(0.8, () => pick([wild('W'), wild('S'), [wild('W'), ...(isPlain ? [] : [wild('V')])]])),
      wildMultipliers: isPlain ? undefined : pick([undefined, 'multiply', 'add']),
      scatters: maybe(0.8, () => ({ S: scatter(), ...maybe(0.3, () => ({ [pick(['T', 'STARS'])]: scatter() })) })),
      multiplier: maybe(0.3, () => drawn(() => int(1, 3))),
      mystery: maybe(isPlain ? 0 : 0.3, () => ({ symbol: 'M', becomes: drawn(() => pick([...'ABWSO'])) })),
      tumble,
      booster: maybe(isExact ? 0 : 0.4, () => ({
        symbol: 'X',
        multiplier: drawn(() => int(1, 5)),
        carries: isAny && chance(0.5),
      })),
      holdAndWin: maybe(isAny ? 0.3 : 0, () => ({
        symbol: 'O',
        coins: drawn(() => int(0, 20)),
        trigger: int(1, 3),
        respins: int(1, 3),
        chance: [int(0, 2), int(2, 9)],
        fullCoins: maybe(0.5, () => 100),
      })),
    };
  }

  const paid = rules();
  const switchedOff = (own) => Object.fromEntries(Object.entries(own).map(([name, rule]) => [name, rule ?? null]));
  const free = pick([
    () => ({}),
    () => ({ multiplier: 2 }),
    () => ({ reels: strips(true) }),
    () => switchedOff(rules()),
  ])();
  return {
    name: 'Random',
    symbols: IDS.map((id) => ({ id })),
    groups: { LOW: ['B', 'C'], MIXED: ['A', 'V'], STARS: ['T', 'W'] },
    costCoins: int(1, 20),
    coinCents: [3],
    ...paid,
    freeSpins: { ...free, most: int(1, 6), special: maybe(isAny ? 0.3 : 0, () => drawn(() => pick([...'ABX']))) },
    maxWinCoins: maybe(isAny ? 0.4 : 0, () => pick([20, 500, 100_000])),
    buys: maybe(0.4, () => ({
      bonus: { costCoins: int(1, 99), freeSpins: maybe(0.7, () => int(1, 7)), reels: maybe(0.5, () => strips(true)) },
    })),
  };
}

/** The names of the mechanics that a definition has, so that a test can tell that it met them all. */
export function mechanicsOf(definition) {
  const text = JSON.stringify(definition);
  const patterns = {
    ...Object.fromEntries(
      ['ways', 'anywhere', 'clusters', 'both', 'adjacent', 'add', 'multiply'].map((word) => [word, `:"${word}"`]),
    ),
    ...Object.fromEntries(
      ['mystery', 'tumble', 'booster', 'holdAndWin', 'buys'].map((field) => [field, `"${field}":{`]),
    ),
    ...Object.fromEntries(['expands', 'sticky', 'carries', 'tumbles'].map((flag) => [flag, `"${flag}":true`])),
    ...Object.fromEntries(['special', 'maxWinCoins', 'except'].map((field) => [field, `"${field}":`])),
  };
  return Object.keys(patterns).filter((name) => text.includes(patterns[name]));
}
