import { unlessThrown } from './unless-thrown.ts';

export const DAY_MS = 86_400_000;

/** Building a formatter costs far more than using one, and a process meets one zone at a time. */
let latest: { timeZone: string; formatter: Intl.DateTimeFormat } | undefined;

function formatterFor(timeZone: string): Intl.DateTimeFormat {
  if (latest?.timeZone !== timeZone) {
    const formatter = new Intl.DateTimeFormat('en-US', {
      timeZone,
      hourCycle: 'h23',
      year: 'numeric',
      month: '2-digit',
      day: '2-digit',
      hour: '2-digit',
      minute: '2-digit',
      second: '2-digit',
    });
    latest = { timeZone, formatter };
  }
  return latest.formatter;
}

/** IANA names only: Node 22 and later also take offsets, which an auditor on Node 20 could not read. */
export function isTimeZone(name: string): boolean {
  return /^[A-Za-z][\w+\-/]{0,63}$/.test(name) && unlessThrown(RangeError, () => formatterFor(name)) !== null;
}

/** `Intl` accepts these abbreviations, and picks one meaning without a word: BST is Bangladesh, and EST has no summer time. */
const AMBIGUOUS_ZONES: Record<string, string[]> = {
  ACT: ['Australia/Sydney', 'Australia/Adelaide', 'America/Rio_Branco'],
  AET: ['Australia/Sydney', 'Australia/Brisbane'],
  ART: ['America/Argentina/Buenos_Aires', 'Africa/Cairo'],
  AST: ['America/Halifax', 'America/Puerto_Rico', 'Asia/Riyadh'],
  BST: ['Europe/London', 'Asia/Dhaka'],
  CST: ['America/Chicago', 'Asia/Shanghai', 'America/Havana'],
  ECT: ['America/Guayaquil', 'Europe/Paris'],
  EST: ['America/New_York', 'America/Panama', 'Australia/Sydney'],
  IST: ['Asia/Kolkata', 'Europe/Dublin', 'Asia/Jerusalem'],
  MIT: ['Pacific/Marquesas', 'Pacific/Apia'],
  MST: ['America/Denver', 'America/Phoenix', 'Asia/Kuala_Lumpur'],
  NST: ['America/St_Johns', 'Pacific/Auckland'],
  PST: ['America/Los_Angeles', 'Asia/Manila', 'Asia/Karachi'],
  SST: ['Asia/Singapore', 'Pacific/Pago_Pago', 'Pacific/Guadalcanal'],
  VST: ['Asia/Ho_Chi_Minh', 'America/Caracas'],
};

/** Why a zone cannot be chosen now, or null. Stored rules may hold any that passes `isTimeZone`. */
export function zoneAmbiguity(name: string): string | null {
  const meanings = AMBIGUOUS_ZONES[name.toUpperCase()];
  return meanings ? `must name a place, such as ${meanings.join(' or ')}, since ${name} has several meanings` : null;
}

/**
 * The whole milliseconds on either side of an ISO 8601 time, which are equal unless it is finer than that.
 * `Date.parse` would drop the finer digits, and misreads a fraction of ten or more that starts with 0.
 */
export function millisecondsAround(time: string): { floorMs: number; ceilMs: number } {
  const floorMs = Date.parse(time.replace(/(\.\d{3})\d+/, '$1'));
  return { floorMs, ceilMs: /\.\d{3}0*[1-9]/.test(time) ? floorMs + 1 : floorMs };
}

/** What the clocks of a zone show at a time, as `2026-12-25 18:30:00`. */
export function wallClock(at: string | number, timeZone: string): string {
  const parts = formatterFor(timeZone).formatToParts(new Date(at));
  const { year, month, day, hour, minute, second } = Object.fromEntries(parts.map(({ type, value }) => [type, value]));
  return `${year?.padStart(4, '0')}-${month}-${day} ${hour}:${minute}:${second}`;
}

/** The calendar day in a zone, as `2026-12-25`. */
export function dayOf(at: string | number, timeZone: string): string {
  // The default zone, and a tenth of the cost: every turn that starts, or is verified, asks twice.
  return (timeZone === 'UTC' ? new Date(at).toISOString() : wallClock(at, timeZone)).slice(0, 10);
}

/** The first instant of a day in a zone. Bisects, because a clock change may skip midnight. */
export function startOfDay(day: string, timeZone: string): string {
  let before = Date.parse(day) - DAY_MS;
  let within = Date.parse(day) + DAY_MS;
  while (within - before > 1) {
    const middle = Math.floor((before + within) / 2);
    if (dayOf(middle, timeZone) < day) before = middle;
    else within = middle;
  }
  return new Date(within).toISOString();
}

/** The time so many times 24 hours later. */
export function daysAfter(at: string, days: number): string {
  return new Date(Date.parse(at) + days * DAY_MS).toISOString();
}

export function laterOf(one: string, other: string): string {
  return Date.parse(one) > Date.parse(other) ? one : other;
}

export function startOfNextDay(day: string, timeZone: string): string {
  return startOfDay(daysAfter(day, 1).slice(0, 10), timeZone);
}

/** The days from `first` to `last`, both included, but no more than `most`. */
export function daysFrom(first: string, last: string, most: number): string[] {
  const count = Math.min(most, (Date.parse(last) - Date.parse(first)) / DAY_MS + 1);
  return Array.from({ length: count }, (_, offset) => dayOf(Date.parse(first) + offset * DAY_MS, 'UTC'));
}
