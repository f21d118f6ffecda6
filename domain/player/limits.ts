/** The limits that a player sets on their own play, and the day's counts that they are held against. */

import { dayOf, daysAfter, laterOf, startOfNextDay } from '../calendar.ts';
import { canonicalJson } from '../core/hash.ts';
import type { Revision } from '../rules/document.ts';
import { houseTimeZone } from '../rules/document.ts';
import type { EventOf } from './events.ts';
import type { MoneySpun } from './spun.ts';

export const LIMIT_NAMES = ['maxStakeCents', 'dailyStakeCents', 'dailyLossCents'] as const;
export type LimitName = (typeof LIMIT_NAMES)[number];

/** Null is no limit. */
export type Limits = Record<LimitName, number | null>;

/** `cents` holds until `looser.from`, and `looser.cents` from then on. */
interface Limit {
  cents: number | null;
  looser: { cents: number | null; from: string } | null;
}

export interface DayCounts {
  stakedCents: number;
  /** Stakes minus wins, so below zero on a winning day. */
  lostCents: number;
  /** When they last changed. They clear at the next midnight in `timeZone`. */
  at: string;
  timeZone: string;
  /** The midnight that they were waiting for when the house changed its time zone. They do not clear before it. */
  heldUntil: string | null;
}

/** A player has these from when they first set a limit. */
export interface PlayerLimits extends Record<LimitName, Limit> {
  day: DayCounts;
}

/** A player who wants to play on past their limit must wait this long, so that they cannot do it on an impulse. */
const COOLING_OFF_DAYS = 1;

export function byLimit<Value>(valueFor: (name: LimitName) => Value): Record<LimitName, Value> {
  return Object.fromEntries(LIMIT_NAMES.map((name) => [name, valueFor(name)])) as Record<LimitName, Value>;
}

/** The limit as it stands at a time: a looser one that has come due is in force, and no longer pending. */
export function limitAt(limit: Limit | undefined, at: string): Limit {
  if (!limit) return { cents: null, looser: null };
  return limit.looser && limit.looser.from <= at ? { cents: limit.looser.cents, looser: null } : limit;
}

export function askedFor(limit: Limit | undefined): number | null {
  return (limit?.looser ?? limit)?.cents ?? null;
}

/** The counts as they stand at a time, when the house's days are those of `timeZone`. */
export function countsAt(counts: DayCounts, at: string, timeZone = counts.timeZone): DayCounts {
  const heldUntil = timeZone === counts.timeZone ? counts.heldUntil : endOf(counts);
  const isHeld = heldUntil !== null && at < heldUntil;
  const isSameDay = isHeld || dayOf(at, timeZone) === dayOf(counts.at, timeZone);
  const { stakedCents, lostCents } = isSameDay ? counts : { stakedCents: 0, lostCents: 0 };
  return { stakedCents, lostCents, at: isSameDay ? counts.at : at, timeZone, heldUntil: isHeld ? heldUntil : null };
}

/** When the counts will clear, if nothing more is staked. */
export function endOf({ at, timeZone, heldUntil }: DayCounts): string {
  const midnight = startOfNextDay(dayOf(at, timeZone), timeZone);
  return laterOf(midnight, heldUntil ?? midnight);
}

/** A limit that is left out stays as it was last asked for. */
export interface SetLimits extends Partial<Limits> {
  type: 'SetLimits';
  revision: Revision;
}

export function setLimits({ revision, ...asked }: SetLimits, limits: PlayerLimits | undefined): EventOf<'LimitsSet'> {
  const wanted = byLimit((name) => (asked[name] === undefined ? askedFor(limits?.[name]) : asked[name]));
  return { type: 'LimitsSet', ...wanted, rules: revision.revision, timeZone: houseTimeZone(revision.rules) };
}

/** What to ask for so that no limit is looser than it is in `wanted` at this time. Null if there is no need. */
export function tightenedTo(
  wanted: PlayerLimits | undefined,
  limits: PlayerLimits | undefined,
  at: string,
): Partial<Limits> | null {
  // Where the two are the same, a looser limit may go on waiting.
  if (LIMIT_NAMES.every((name) => canonicalJson([wanted?.[name] ?? null]) === canonicalJson([limits?.[name] ?? null])))
    return null;
  const tighter = LIMIT_NAMES.flatMap((name) => {
    const { cents } = limitAt(wanted?.[name], at);
    return cents !== null && cents < (askedFor(limits?.[name]) ?? Number.POSITIVE_INFINITY) ? [[name, cents]] : [];
  });
  return tighter.length > 0 ? Object.fromEntries(tighter) : null;
}

export function afterLimitsSet(
  limits: PlayerLimits | undefined,
  event: EventOf<'LimitsSet'>,
  at: string,
): PlayerLimits {
  const { timeZone } = event;
  const day = limits
    ? countsAt(limits.day, at, timeZone)
    : { stakedCents: 0, lostCents: 0, at, timeZone, heldUntil: null };
  return { ...byLimit((name) => changed(limitAt(limits?.[name], at), event[name], at)), day };
}

/** Asking again for a looser limit that is pending does not restart its wait. */
function changed(limit: Limit, cents: number | null, at: string): Limit {
  const isLooser = limit.cents !== null && (cents === null || cents > limit.cents);
  if (!isLooser) return { cents, looser: null };
  return limit.looser?.cents === cents ? limit : { ...limit, looser: { cents, from: daysAfter(at, COOLING_OFF_DAYS) } };
}

export function afterStake(limits: PlayerLimits, { stakeCents, winCents }: MoneySpun, at: string): PlayerLimits {
  const day = countsAt(limits.day, at);
  const counts = { stakedCents: day.stakedCents + stakeCents, lostCents: day.lostCents + stakeCents - winCents };
  return { ...limits, day: { ...day, ...counts, at } };
}
