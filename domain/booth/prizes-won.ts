/** A prize keeps the name that it was won under, even after a manager gives its number another. */
import { countOf, type PrizeCounts } from './counts.ts';

export interface PrizesWon {
  prize: number;
  name: string;
  count: number;
}

interface NamedPrize {
  prize: number;
  name: string;
  awarded: number;
  redeemed: number;
}

/** One row for each prize and name. `won` is in the order of winning, and a hand-over settles the oldest win first. */
export function namedPrizes(won: PrizesWon[], handedOver: PrizeCounts): NamedPrize[] {
  const rows = new Map<string, NamedPrize>();
  const earlier = new Map<number, number>();
  for (const { prize, name, count } of won) {
    const before = earlier.get(prize) ?? 0;
    earlier.set(prize, before + count);
    const row = rows.get(`${prize} ${name}`) ?? { prize, name, awarded: 0, redeemed: 0 };
    row.awarded += count;
    row.redeemed += Math.min(count, Math.max(0, countOf(handedOver, prize) - before));
    rows.set(`${prize} ${name}`, row);
  }
  return [...rows.values()].sort((a, b) => a.prize - b.prize);
}

/** Wins in a row under one name share an entry, so the list grows only with renames. */
export function addWin(won: PrizesWon[], prize: number, name: string): void {
  const last = won.findLast((some) => some.prize === prize);
  if (last?.name === name) last.count++;
  else won.push({ prize, name, count: 1 });
}

/** What the player's `nth` win of a prize was called, counting from 1. */
export function nameOfWin(won: PrizesWon[], prize: number, nth: number): string {
  let soFar = 0;
  for (const some of won) {
    if (some.prize === prize) soFar += some.count;
    if (soFar >= nth) return some.name;
  }
  return `Prize ${prize}`;
}
