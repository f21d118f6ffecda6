/** The prizes that a definition lists and its strips cannot show. It errs towards silence, so none that it names can be won. */
import { sum } from '../../sum.ts';
import { offersOf, type Slot, type Spin } from './compile.ts';
import type { Drawn } from './drawn.ts';
import { bitsOf, hasBit } from './grid.ts';

interface Prize {
  /** Such as `5 × K`. */
  name: string;
  /** The most that it gives: coins, or else free spins. */
  award: number;
  givesFreeSpins?: boolean;
  canShow: boolean;
}

export function unreachablePrizes(slot: Slot): string[] {
  const { ids, free } = slot;
  const offers = offersOf(slot).map(([, offer]) => offer);
  const paid = offers.flatMap(({ paid }) => [...prizesOf(paid, ids, paid.tumble !== null)]);
  const triggers = paid.filter(({ givesFreeSpins }) => givesFreeSpins);
  const canTrigger = triggers.some(({ canShow }) => canShow);
  const hasFreeSpins = canTrigger || offers.some(({ freeSpins }) => freeSpins > 0);
  const all = hasFreeSpins ? [...paid, ...prizesOf(free, ids, free.tumble !== null || free.sticky !== 0)] : paid;

  // A prize that several kinds of spin list need only show in one. But free spins cannot be what first wins them.
  const keyOf = ({ name, award, givesFreeSpins = false }: Prize) => `${name} ${award} ${givesFreeSpins}`;
  const shown = new Set(all.filter(({ canShow }) => canShow).map(keyOf));
  const lost = all.filter((prize) => !shown.has(keyOf(prize)) || (!canTrigger && triggers.includes(prize)));
  return [...new Set(lost.map(({ name }) => name))];
}

/** `piles` means that symbols can gather over several windows, until they fill a reel. */
export function* prizesOf(spin: Spin, ids: string[], piles: boolean): Generator<Prize> {
  const { lines, direction, special, holdAndWin } = spin;
  const mostOnReels = (symbols: number) => mostShown(spin, symbols, piles);
  function* entries(name: string, values: ArrayLike<number>, most: number, givesFreeSpins = false): Generator<Prize> {
    for (let count = 1; count < values.length; count++) {
      const award = values[count] as number;
      if (award > 0 && award !== values[count - 1])
        yield { name: `${count} × ${name}`, award, givesFreeSpins, canShow: count <= most };
    }
  }

  for (const { id, coins, own, standIns } of spin.pays.tables) {
    const [owns, fitting] = [mostOnReels(own), mostOnReels(own | standIns)];
    const runFrom = (from: number, towards: number) => {
      const run = [];
      for (let reel = from; fitting[reel]; reel += towards) run.push(reel);
      if (!run.some((reel) => owns[reel])) return 0;
      return lines === 'clusters' ? sum(run.map((reel) => fitting[reel] as number)) : run.length;
    };
    const startsAnywhere = lines === 'clusters' || (Array.isArray(lines) && direction === 'adjacent');
    const most = Math.max(
      ...(startsAnywhere ? fitting.map((_, reel) => runFrom(reel, 1)) : [runFrom(0, 1)]),
      Array.isArray(lines) && direction === 'both' ? runFrom(fitting.length - 1, -1) : 0,
      lines === 'anywhere' && sum(owns) > 0 ? sum(fitting) : 0,
      special?.symbol.pairs.some(([symbol]) => ids[symbol] === id) ? owns.filter(Boolean).length : 0,
    );
    yield* entries(id, coins, most);
  }
  for (const { id, symbols, coins, freeSpins } of spin.scatters) {
    const greatest = (table: Drawn[]) => table.map((entry) => entry.greatest);
    for (const table of [coins, freeSpins])
      yield* entries(id, greatest(table), sum(mostOnReels(symbols)), table === freeSpins);
  }
  if (holdAndWin) {
    const { symbol, trigger } = holdAndWin;
    yield { name: `${trigger} × ${ids[symbol]}`, award: 0, canShow: trigger <= sum(mostOnReels(1 << symbol)) };
  }
}

/** For each reel, the most cells that can show one of these symbols. */
export function mostShown({ strips, heights, mystery, expanding }: Spin, symbols: number, piles: boolean): number[] {
  const becomes = bitsOf(mystery?.becomes.pairs.map(([symbol]) => symbol) ?? []);
  const orMystery = (some: number) => (mystery && (some & becomes) !== 0 ? some | (1 << mystery.symbol) : some);
  const [counted, filling] = [orMystery(symbols), orMystery(piles ? symbols : symbols & expanding)];
  return strips.symbols.map((strip, reel) => {
    const height = (heights[reel] as Drawn).greatest;
    if (strip.some((symbol) => hasBit(filling, symbol))) return height;
    let [most, shown] = [0, 0];
    for (let stop = 0; stop < strip.length + height; stop++) {
      if (hasBit(counted, strips.symbolAt(reel, stop))) shown++;
      if (stop >= height && hasBit(counted, strips.symbolAt(reel, stop - height))) shown--;
      most = Math.max(most, shown);
    }
    return most;
  });
}
