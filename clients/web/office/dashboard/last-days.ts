import { useRef } from 'preact/hooks';
import type { DailyTotals } from '../../../../api/answers/journal-shapes.ts';
import type { CallOptions } from '../../../../api/client/methods.ts';
import { DAY_MS } from '../../../../domain/calendar.ts';
import { exactCents } from '../../../../domain/views/daily-totals.ts';
import { useHouse } from '../../house/house.ts';

/** A day's totals over all games and prizes. */
export type DayFigures = ReturnType<typeof figuresOf>;

/** As a `bigint`, since a house's cents can pass 2^53. */
export function sum(numbers: readonly (number | bigint)[]): bigint {
  return numbers.reduce<bigint>((total, number) => total + BigInt(number), 0n);
}

function figuresOf({ day, playersAdded, turns, games, awarded, redeemed }: DailyTotals['days'][number]) {
  const totals = Object.values(games);
  return {
    day,
    playersAdded: BigInt(playersAdded),
    turns: BigInt(turns),
    spins: sum(totals.map(({ spins }) => spins)),
    stakedCents: sum(totals.map((game) => exactCents(game).stakedCents)),
    wonCents: sum(totals.map((game) => exactCents(game).wonCents)),
    awarded: sum(awarded),
    redeemed: sum(redeemed),
  };
}

/** Gives a read of the last `count` days. The house says which day it is, since the browser's clock may be wrong. */
export function useLastDays(count: number) {
  const { client } = useHouse();
  const today = useRef<string | undefined>(undefined);
  return async (call: CallOptions) => {
    today.current ??= (await client.getDailyTotals({}, call)).days[0]?.day;
    const from = new Date(Date.parse(today.current ?? '') - (count - 1) * DAY_MS).toISOString().slice(0, 10);
    const { timeZone, days } = await client.getDailyTotals({ from }, call);
    today.current = days.at(-1)?.day;
    return { timeZone, days: days.slice(-count).map(figuresOf) };
  };
}
