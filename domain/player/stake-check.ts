/**
 * Holds a stake to the house's ceiling and the player's limits. It judges the whole stake as lost, since a refusal
 * that depended on the draw would give the draw away.
 */

import { dollars } from '../money.ts';
import { Refusal } from '../refusals.ts';
import type { Rules } from '../rules/document.ts';
import { houseTimeZone } from '../rules/document.ts';
import { byLimit, countsAt, type DayCounts, endOf, type Limits, limitAt, type PlayerLimits } from './limits.ts';

const NOTHING_YET = { stakedCents: 0, lostCents: 0 };

/** What `GET /players/{id}/limits` answers, so that a front end can run the same check before it sends a spin. */
interface Standing {
  inForce: Limits;
  today: Pick<DayCounts, 'stakedCents' | 'lostCents'>;
}

const DAILY_LIMITS = [
  { limit: 'dailyStakeCents', count: 'stakedCents', what: "the day's total staked", verb: 'would' },
  { limit: 'dailyLossCents', count: 'lostCents', what: "the day's loss", verb: 'could' },
] as const;

export function refuseStake(
  stakeCents: number,
  rules: Rules,
  limits: PlayerLimits | undefined,
  at: string,
): Refusal | null {
  if (!limits && stakeCents <= (rules.maxStakeCents ?? stakeCents)) return null;
  const counts = limits && countsAt(limits.day, at, houseTimeZone(rules));
  const inForce = byLimit((name) => limitAt(limits?.[name], at).cents);
  return refuseOverLimit(stakeCents, rules, { inForce, today: counts ?? NOTHING_YET }, () => counts && endOf(counts));
}

/** The refusal has a `retryAt`, from `nextDay`, only if the same stake will be allowed then. */
export function refuseOverLimit(
  stakeCents: number,
  { maxStakeCents: ceiling }: Rules,
  { inForce, today }: Standing,
  nextDay: () => string | undefined = () => undefined,
): Refusal | null {
  const refuse = (why: string, limit: string, limitCents: number, usedCents?: number, retryAt?: string) =>
    new Refusal('play_limit_reached', `A stake of ${dollars(stakeCents)} ${why}.`, retryAt, {
      amountCents: stakeCents,
      limit,
      limitCents,
      ...(usedCents !== undefined && { usedCents }),
    });

  const own = inForce.maxStakeCents ?? Number.POSITIVE_INFINITY;
  const most = Math.min(own, ceiling ?? own);
  if (stakeCents > most) {
    const [whose, limit] = most === own ? ['your own', 'maxStakeCents'] : ["the house's", 'houseMaxStakeCents'];
    return refuse(`is over ${whose} limit of ${dollars(most)} a spin`, limit, most);
  }

  const daily = DAILY_LIMITS.flatMap((each) => {
    const cents = inForce[each.limit];
    return cents === null ? [] : { ...each, cents, used: today[each.count] };
  });
  const passed = daily.find(({ cents, used }) => stakeCents > cents - used);
  if (!passed) return null;
  const tooLow = daily.find(({ cents }) => stakeCents > cents);
  const { limit, cents, used, what, verb } = tooLow ?? passed;
  if (tooLow) return refuse(`is over your whole limit of ${dollars(cents)} on ${what}`, limit, cents, used);
  const why = `${verb} take ${what} past your limit of ${dollars(cents)}: so far it is ${dollars(Math.max(0, used))}`;
  return refuse(why, limit, cents, used, nextDay());
}
