/** Turns `--from` and `--to`, which are both included and meant in a time zone, into UTC. */
import * as z from 'zod';
import { DAY_MS, millisecondsAround, startOfDay, startOfNextDay, wallClock } from '../../../domain/calendar.ts';
import { BadInput } from '../failure.ts';

export interface Span {
  from: string | undefined;
  before: string | undefined;
}

const TYPED_TIME = /^([12]\d{3}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d)?(\.\d+)?(Z|[+-]\d\d:\d\d)?)?$/;

export function spanOf({ from, to, timeZone }: { from?: string; to?: string; timeZone: string }): Span {
  const span = {
    from: from === undefined ? undefined : periodOf(from, timeZone).start,
    before: to === undefined ? undefined : periodOf(to, timeZone).end,
  };
  if (span.from && span.before && span.from >= span.before) {
    throw new BadInput(`--from ${from} is after --to ${to}, or no whole millisecond lies between them.`);
  }
  return span;
}

/** All of the day, minute, second or millisecond that was typed. A time between two milliseconds covers neither. */
function periodOf(typed: string, timeZone: string): { start: string; end: string } {
  const [, day = '', minute, second, fraction, offset] = TYPED_TIME.exec(typed.trim()) ?? [];
  const time = `${day}T${minute ?? '00:00'}${second ?? ':00'}`;
  if (!z.iso.datetime({ offset: true }).safeParse(time + (fraction ?? '') + (offset ?? 'Z')).success) {
    throw new BadInput(`"${typed}" is not a day such as 2026-12-25, or a time such as 2026-12-25T18:30.`);
  }
  if (!minute) return { start: startOfDay(day, timeZone), end: startOfNextDay(day, timeZone) };

  const wholeMs = offset ? Date.parse(time + offset) : localTimeMs(time, timeZone);
  const { floorMs, ceilMs } = millisecondsAround(new Date(wholeMs).toISOString().replace('.000', fraction ?? ''));
  const lengthMs = fraction ? 1 : second ? 1000 : 60_000;
  return { start: new Date(ceilMs).toISOString(), end: new Date(floorMs + lengthMs).toISOString() };
}

/** Tries the zone's offsets of the day before and the day after, which differ when the clocks change. */
function localTimeMs(time: string, timeZone: string): number {
  const shownAt = (ms: number) => Date.parse(`${wallClock(ms, timeZone).replace(' ', 'T')}Z`);
  const wanted = Date.parse(`${time}Z`);
  const tries = [wanted - DAY_MS, wanted + DAY_MS].map((near) => wanted - (shownAt(near) - near));
  const [only, other] = new Set(tries.filter((ms) => shownAt(ms) === wanted));
  if (only !== undefined && other === undefined) return only;
  const happens = only === undefined ? 'never happens' : 'happens twice';
  throw new BadInput(`${time} ${happens} in ${timeZone}, as the clocks change. Add an offset, such as +01:00.`);
}
