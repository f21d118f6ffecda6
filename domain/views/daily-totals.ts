/** One row for each calendar day, with what the whole house did on it. */

import { NO_PRIZES, type PrizeCounts, plus } from '../booth/counts.ts';
import { dayOf } from '../calendar.ts';
import type { AnyEvent } from '../events.ts';
import { isForMoney } from '../player/spun.ts';
import { type MoneyTotals, NO_SPINS } from '../player/totals.ts';
import { playerIdOf } from '../streams.ts';
import type { View } from './view.ts';

/** One player's totals are held below 2^53 cents, but many players' together can pass that. */
export interface DayGameTotals extends MoneyTotals {
  /** Only then: both amounts in decimal digits, since the numbers beside them are rounded. */
  exact?: { stakedCents: string; wonCents: string } | undefined;
}

export function exactCents(totals: DayGameTotals): { stakedCents: bigint; wonCents: bigint } {
  const { stakedCents, wonCents } = totals.exact ?? totals;
  return { stakedCents: BigInt(stakedCents), wonCents: BigInt(wonCents) };
}

interface DayTotals {
  playersAdded: number;
  /** Turns finished. */
  turns: number;
  /** By game, with each slot under its own id. */
  games: Record<string, DayGameTotals>;
  awarded: PrizeCounts;
  redeemed: PrizeCounts;
}

export const dailyTotals: View<DayTotals> = {
  name: 'daily-totals',
  version: 1,
  usesTimeZone: true,
  initialRow: { playersAdded: 0, turns: 0, games: {}, awarded: NO_PRIZES, redeemed: NO_PRIZES },
  rowsOf: ({ stream, at }, { timeZone }) => (playerIdOf(stream) ? [dayOf(at, timeZone)] : []),
  evolve: (day, { events }) => events.reduce(add, day),
};

function add(day: DayTotals, event: AnyEvent): DayTotals {
  switch (event.type) {
    case 'PlayerAdded':
      return { ...day, playersAdded: day.playersAdded + 1 };
    case 'TurnFinished':
      return { ...day, turns: day.turns + 1 };
    case 'PrizeAwarded':
      return { ...day, awarded: plus(day.awarded, event.prize, 1) };
    case 'PrizeRedeemed':
      return { ...day, redeemed: plus(day.redeemed, event.prize, 1) };
    case 'Spun': {
      // A slot may be called "constructor", which every object seems to have.
      const before = (Object.hasOwn(day.games, event.game) && day.games[event.game]) || NO_SPINS;
      const after = afterSpin(before, isForMoney(event) ? event : { stakeCents: 0, winCents: 0 });
      return { ...day, games: { ...day.games, [event.game]: after } };
    }
    default:
      return day;
  }
}

function afterSpin(before: DayGameTotals, spin: { stakeCents: number; winCents: number }): DayGameTotals {
  const { stakedCents, wonCents } = exactCents(before);
  const [staked, won] = [stakedCents + BigInt(spin.stakeCents), wonCents + BigInt(spin.winCents)];
  const after = { spins: before.spins + 1, stakedCents: Number(staked), wonCents: Number(won) };
  const isRounded = Math.max(after.stakedCents, after.wonCents) > Number.MAX_SAFE_INTEGER;
  return isRounded ? { ...after, exact: { stakedCents: String(staked), wonCents: String(won) } } : after;
}
