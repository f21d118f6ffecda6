/** The shapes that the API answers with about the journal and its views. */
import * as z from 'zod';
import { count, instant, positive } from '../../domain/core/fields.ts';
import { Profile } from '../../domain/profiles.ts';

export const moneyTotals = z.object({ spins: count, stakedCents: count, wonCents: count });

const digits = z.string().regex(/^\d+$/);

const dayGameTotals = z.object({
  spins: count,
  stakedCents: z.number().min(0),
  wonCents: z.number().min(0),
  exact: z
    .object({ stakedCents: digits, wonCents: digits })
    .optional()
    .describe('Only if an amount is past 2^53 cents, where a JSON number is rounded: both in decimal digits.'),
});

const prizeCounts = z.array(count).readonly();

export const DailyTotals = z.object({
  timeZone: z.string(),
  /** Every day that was asked for, those without play too. */
  days: z.array(
    z.object({
      day: z.string(),
      playersAdded: count,
      turns: count,
      games: z.record(z.string(), dayGameTotals),
      awarded: prizeCounts,
      redeemed: prizeCounts,
    }),
  ),
});
export type DailyTotals = z.infer<typeof DailyTotals>;

export const incomplete = z
  .literal(true)
  .optional()
  .describe(
    'The view is over a minute behind, as while it is folded again after a change of its version or time zone.',
  );

/** `value` is a win in cents, or a turn's average. Of two equal scores, the earlier ranks first. */
export const Leaderboard = z.object({
  items: z.array(z.object({ playerId: z.string(), name: z.string(), value: count, at: instant })),
  incomplete,
});
export type Leaderboard = z.infer<typeof Leaderboard>;

export const StaffAction = z.object({
  stream: z.string(),
  version: positive,
  at: instant,
  actor: z.string(),
  event: z.looseObject({ type: z.string() }),
  playerName: z.string().nullable(),
  profile: Profile.nullable(),
});
export type StaffAction = z.infer<typeof StaffAction>;

/** `entries` is how many of the journal's entries the row had been folded through when it last changed. */
export const ViewRow = z.object({ id: z.string(), entries: positive, value: z.unknown() });

/** The entries that a subscription has handled, those that it has not, and when the last that it handled was written. */
const progress = { entries: count, behind: z.int(), at: instant.nullable() };

export const Status = z.object({
  /** `lagMs` is how long the newest entry's slowest commit took to reach the projector. */
  journal: z.object({ entries: count, at: instant.nullable(), lagMs: z.number().nullable() }),
  /** If there are any: a sentence for each of a studio's games whose code is missing, or has changed since it was played. */
  problems: z.array(z.string()).optional(),
  prizeBook: z.object(progress),
  views: z.array(
    z.object({ name: z.string(), version: positive, timeZone: z.string(), generation: count, ...progress }),
  ),
});
export type Status = z.infer<typeof Status>;
