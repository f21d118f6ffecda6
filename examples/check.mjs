// Checks an export's chain, seeds and draws with nothing but Node: node check.mjs house.jsonl
// It follows docs/formats.md and docs/slots.md, and leaves out the heads and all money but a slot's wins.
import { ok, deepStrictEqual as same } from 'node:assert';
import { createHash, createHmac } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';

const sha256 = (text) => createHash('sha256').update(text).digest('hex');

// RFC 8785. Keys are sorted as text, so "10" comes before "3". An object would put such keys back in the order of numbers.
function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`)}}`;
}

// A nonce's draws: each call gives the next value below n. A word times n can pass 2^53, hence BigInt.
function drawsOf(serverSeed, clientSeed, nonce) {
  const words = [];
  let round = 0;
  return function below(n) {
    if (words.length === 0) {
      const bytes = createHmac('sha256', serverSeed).update(`${clientSeed}:${nonce}:${round++}`).digest();
      for (let at = 0; at < 32; at += 4) words.push(bytes.readUInt32BE(at));
    }
    const scaled = BigInt(words.shift()) * BigInt(n);
    return scaled % 2n ** 32n < 2 ** 32 % n ? below(n) : Number(scaled / 2n ** 32n);
  };
}

// Slots, by docs/slots.md. A window is a list of reels, each a list of cells { symbol, wild, value } from the top.
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const total = (items, field) => sum(items.map((item) => item[field]));
const own = (object, key) => (object && Object.hasOwn(object, key) ? object[key] : undefined);
const entry = (table, count) => Object.entries(table ?? {}).findLast(([from]) => Number(from) <= count)?.[1] ?? 0;
const shows = (rules, cell, id) => cell.symbol === id || own(rules.groups, id)?.includes(cell.symbol);
const showing = (rules, window, id) => window.flat().filter((cell) => shows(rules, cell, id));
const fits = (rules, cell, id) => shows(rules, cell, id) || (cell.wild && !cell.wild.except?.includes(id));
const leading = (items, test) => items.slice(0, [...items.map((item) => !test(item)), true].indexOf(true));

function draw(round, n) {
  round.draws.push(round.below(n));
  return round.draws.at(-1);
}

// A value is plain, or a list of [value, weight] pairs.
function drawn(round, value) {
  if (!Array.isArray(value)) return value;
  const at = draw(round, total(value, 1));
  return value.find((_, index) => total(value.slice(0, index + 1), 1) > at)[0];
}

function combined({ wildMultipliers }, values) {
  if (wildMultipliers === 'multiply') return values.reduce((a, b) => a * b, 1);
  if (wildMultipliers === 'add') return sum(values.filter((value) => value > 1)) || 1;
  return Math.max(1, ...values);
}

// What cells that fit the table `id` pay.
function win(rules, id, cells) {
  const standIns = cells.filter((cell) => !shows(rules, cell, id)).map((cell) => cell.value);
  const coins = standIns.length < cells.length ? entry(rules.pays[id], cells.length) : 0;
  return { cells, coins: coins * combined(rules, standIns) };
}

function lineWins(rules, line) {
  const run = (cells, id) => leading(cells, (cell) => fits(rules, cell, id));
  const runs = (cells) => Object.keys(rules.pays).map((id) => win(rules, id, run(cells, id)));
  // A list of the best one, or of none. The sort is stable, so a full tie goes to the run further left.
  const best = (wins) => wins.toSorted((a, b) => b.coins - a.coins || b.cells.length - a.cells.length).slice(0, 1);
  if (rules.direction === 'adjacent') return best(line.flatMap((_, start) => runs(line.slice(start))));
  if (rules.direction !== 'both') return best(runs(line));
  const ends = [...best(runs(line)), ...best(runs(line.toReversed()))];
  return ends.some(({ cells, coins }) => coins > 0 && cells.length === line.length) ? best(ends) : ends;
}

function waysWin(rules, id, fitting) {
  const run = leading(fitting, (reel) => reel.length > 0);
  const coinsFrom = (way, next = run[way.length]) =>
    next ? sum(next.map((cell) => coinsFrom([...way, cell]))) : win(rules, id, way).coins;
  return { cells: run.flat(), coins: coinsFrom([]) };
}

function clusters(window, cells) {
  const left = new Set(cells);
  function take(reel, row) {
    const cell = window[reel]?.[row];
    if (!left.delete(cell)) return [];
    return [cell, take(reel - 1, row), take(reel + 1, row), take(reel, row - 1), take(reel, row + 1)].flat();
  }
  return window.flatMap((column, reel) => column.map((_, row) => take(reel, row)));
}

function windowWins(rules, window) {
  const along = (line) => line.map((row, reel) => window[reel][row]);
  if (Array.isArray(rules.lines)) return rules.lines.flatMap((line) => lineWins(rules, along(line)));
  return Object.keys(rules.pays).flatMap((id) => {
    const fitting = window.map((reel) => reel.filter((cell) => fits(rules, cell, id)));
    if (rules.lines === 'ways') return waysWin(rules, id, fitting);
    if (rules.lines === 'anywhere') return win(rules, id, fitting.flat());
    return clusters(window, fitting.flat()).map((cells) => win(rules, id, cells));
  });
}

// Counts the scatters that tumble, or the others, and awards their free spins.
function scatterWins(round, rules, window, tumbles) {
  const ids = Object.keys(rules.scatters ?? {}).filter((id) => Boolean(rules.scatters[id].tumbles) === tumbles);
  return ids.sort().map((id) => {
    const cells = showing(rules, window, id);
    const coins = drawn(round, entry(rules.scatters[id].pays, cells.length));
    const freeSpins = drawn(round, entry(rules.scatters[id].freeSpins, cells.length));
    round.freeSpins += freeSpins;
    return { cells, coins, freeSpins };
  });
}

function newCell(round, { wild: wilds, booster, holdAndWin }, symbol) {
  const wild = [wilds ?? []].flat().find((each) => each.symbol === symbol);
  if (wild) return { symbol, wild, value: drawn(round, wild.multiplier ?? 1) };
  if (symbol === booster?.symbol) return { symbol, value: drawn(round, booster.multiplier ?? 1) };
  if (symbol === holdAndWin?.symbol) return { symbol, value: drawn(round, holdAndWin.coins) };
  return { symbol };
}

function expanded(reel) {
  const topmost = reel.find((cell) => cell.wild?.expands);
  return topmost ? reel.map(() => ({ ...topmost })) : reel;
}

const tumbleMultiplier = ({ multipliers = [1], step = 0 }, index) =>
  multipliers[index] ?? multipliers.at(-1) + step * (index + 1 - multipliers.length);

function holdAndWinCoins(round, rules, window) {
  const { symbol, coins, trigger, respins, chance, fullCoins = 0 } = rules.holdAndWin;
  const [hits, outOf] = chance;
  const held = showing(rules, window, symbol).map((cell) => cell.value);
  if (held.length < trigger) return 0;
  const size = window.flat().length;
  for (let left = respins; left > 0 && held.length < size; ) {
    const before = held.length;
    for (let cell = before; cell < size; cell++) if (draw(round, outOf) < hits) held.push(drawn(round, coins));
    left = held.length > before ? respins : left - 1;
  }
  return sum(held) + (held.length === size ? fullCoins : 0);
}

// `kept` is what lasts from one free spin to the next. The numbers are the steps of a spin in docs/slots.md.
function spin(round, rules, kept) {
  const { reels, rows, mystery, tumble, booster } = rules;
  // 1
  const heights = reels.map((_, reel) => drawn(round, Array.isArray(rows) ? rows[reel] : rows));
  const tops = reels.map((strip) => round.below(strip.length));
  round.stops.push([...tops]);
  const becomes = drawn(round, mystery?.becomes);
  const multiplier = drawn(round, rules.multiplier ?? 1);
  // 2 and 3
  function cellAt(reel, row) {
    const symbol = reels[reel].at((tops[reel] + row) % reels[reel].length);
    return kept.sticky[`${reel},${row}`] ?? newCell(round, rules, symbol === mystery?.symbol ? becomes : symbol);
  }
  const topCells = (reel, length) => Array.from({ length }, (_, row) => cellAt(reel, row));
  const window = heights.map((height, reel) => topCells(reel, height));
  let coins = 0;
  if (!tumble?.carries) kept.windowsWon = 0;
  for (let tumbles = 0; ; tumbles++) {
    // 4
    const paying = window.map(expanded);
    for (const [reel, cells] of paying.entries())
      for (const [row, cell] of cells.entries()) if (cell.wild?.sticky) kept.sticky[`${reel},${row}`] = cell;
    // 5 and 6
    const counted = [...windowWins(rules, paying), ...scatterWins(round, rules, paying, true)];
    const wins = counted.filter((each) => each.coins > 0 || each.freeSpins > 0);
    if (wins.length === 0) break;
    coins += total(wins, 'coins') * tumbleMultiplier(tumble ?? {}, kept.windowsWon++);
    if (!tumble || tumbles === 100) break;
    for (const [reel, height] of heights.entries()) {
      const staying = window[reel].filter((cell) => !wins.some(({ cells }) => cells.includes(cell)));
      tops[reel] -= height - staying.length;
      window[reel] = [...topCells(reel, height - staying.length), ...staying];
    }
  }
  // 7
  const boost = booster && coins > 0 ? total(showing(rules, window, booster.symbol), 'value') : 0;
  kept.boost += boost;
  if (boost > 0) coins *= booster.carries ? kept.boost : boost;
  // 8 and 9
  coins += total(scatterWins(round, rules, window, false), 'coins');
  const specialReels = window.filter((reel) => reel.some((cell) => cell.symbol === kept.special)).length;
  if (specialReels > 0) coins += entry(own(rules.pays, kept.special), specialReels) * rules.lines.length;
  // 10 and 11
  return coins * multiplier + (rules.holdAndWin ? holdAndWinCoins(round, rules, window) : 0);
}

function playRound(definition, buyId, below) {
  const buy = buyId === undefined ? {} : own(definition.buys, buyId);
  ok(buy, `The slot has no buy "${buyId}"`);
  const round = { below, stops: [], draws: [], freeSpins: buy.freeSpins ?? 0 };
  const nothingKept = () => ({ sticky: {}, windowsWon: 0, boost: 0 });
  let coins = spin(round, { ...definition, reels: buy.reels ?? definition.reels }, nothingKept());

  const rules = { ...definition, ...definition.freeSpins };
  const maxWinCoins = definition.maxWinCoins ?? Infinity;
  const kept = nothingKept();
  for (let played = 0; played < Math.min(round.freeSpins, rules.most ?? 500); played++) {
    if (coins >= maxWinCoins || round.draws.length >= 10_000) break;
    if (played === 0) kept.special = drawn(round, rules.special);
    coins += spin(round, rules, kept);
  }
  const [stops, ...freeStops] = round.stops;
  return { stops, freeStops, draws: round.draws, coins: Math.min(coins, maxWinCoins) };
}

if (!statSync(process.argv[2] ?? '', { throwIfNoEntry: false })?.isFile()) {
  console.error('Name the file of an export, as in: node check.mjs house.jsonl');
  process.exit(2);
}

const lines = readFileSync(process.argv[2], 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

const allBelow = (n, values) => (below) => {
  for (const value of values) same(value, below(n));
};

// A function that holds an event to its nonce's draws, once the seed is revealed.
function proofOf({ game, revision, buy, coinCents, reels, stops, freeStops, flips, draws, winCents }) {
  // Only a studio's own code knows the n of its draws.
  if (game?.includes('.')) return null;
  if (flips) return allBelow(2, flips.map(Number));
  if (!stops) return allBelow(7, reels.flat());
  const { definition } = lines.find(({ stream, version }) => stream === `slot-${game}` && version === revision)
    .events[0];
  return (below) => {
    const { coins, ...round } = playRound(definition, buy, below);
    same({ stops, freeStops, draws }, { ...round, draws: round.draws.length > 0 ? round.draws : undefined });
    same(winCents, coins * coinCents);
  };
}

const streams = new Map();
let [proved, unchecked] = [0, 0];
for (const { hash, ...commit } of lines) {
  if (!commit.stream) continue;
  const state = streams.get(commit.stream) ?? { hash: null, seeds: null, proofs: [] };
  same([commit.prev, hash], [state.hash, sha256(canonical(commit))]);
  streams.set(commit.stream, Object.assign(state, { hash }));

  for (const event of commit.events) {
    if (event.type === 'Spun' || event.type === 'TurnFinished') state.proofs.push(proofOf(event));
    if (event.type === 'SeedRotated') {
      const { serverSeedHash, nextServerSeedHash, clientSeed } = state.seeds;
      same([sha256(event.revealedServerSeed), event.serverSeedHash], [serverSeedHash, nextServerSeedHash]);
      for (const [nonce, prove] of state.proofs.splice(0).entries()) {
        prove?.(drawsOf(event.revealedServerSeed, clientSeed, nonce));
        if (prove) proved++;
        else unchecked++;
      }
    }
    if (event.serverSeedHash) state.seeds = event;
  }
}
console.log(
  `${proved} ${proved === 1 ? 'draw' : 'draws'} proved${unchecked > 0 ? `; ${unchecked} of a studio's games not checked` : ''}`,
);
