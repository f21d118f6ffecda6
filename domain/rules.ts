import * as z from 'zod';
import { isTimeZone } from './calendar.ts';
import type { Reducer } from './commit.ts';
import { type Decision, Refusal } from './decision.ts';
import { positive, text, turnGames, wholeNumber } from './fields.ts';
import { MAX_MACHINES } from './games/classic.ts';
import { MAX_TURN_GAMES, PRIZES } from './games/prize.ts';
import { MAX_AMOUNT_CENTS } from './money.ts';

const open = z.boolean({ error: 'must be true or false' });
const bets = wholeNumber(0, 1000);
const awardCents = wholeNumber(0, 1_000_000);
const prizeLabel = text(40).refine((name) => name === '' || (/\S/.test(name) && !/\p{Cc}/u.test(name)), {
  error: 'must be one line of visible text',
});

/** Everything that a manager can tune. */
export const Rules = z.strictObject({
  startingCents: wholeNumber(0, MAX_AMOUNT_CENTS),
  bandit: z.strictObject({ open, pairPays: bets, triplePays: bets }),
  classic: z.strictObject({
    open,
    machines: wholeNumber(1, MAX_MACHINES),
    pays: z.strictObject({
      threeSevensCents: awardCents,
      threeOfAKindCents: awardCents,
      twoSevensCents: awardCents,
      pairCents: awardCents,
      oneSevenCents: awardCents,
    }),
  }),
  prize: z
    .strictObject({
      open,
      minGames: turnGames,
      maxGames: turnGames,
      turnsPerDay: wholeNumber(1, 10_000).nullable(),
      timeZone: z.string().refine(isTimeZone, { error: 'must be an IANA time zone, such as Europe/Paris' }),
      names: z.array(prizeLabel).length(PRIZES.length, { error: 'must name six prizes, the smallest first' }),
    })
    .refine((prize) => prize.minGames <= prize.maxGames, {
      path: ['maxGames'],
      error: 'must be at least minGames',
    }),
});
export type Rules = z.infer<typeof Rules>;

export interface Revision {
  revision: number;
  rules: Rules;
}

/** In force until a manager publishes another. It is in no stream, so histories rely on it never changing. */
export const REVISION_0: Revision = {
  revision: 0,
  rules: {
    startingCents: 10_000,
    bandit: { open: true, pairPays: 2, triplePays: 3 },
    classic: {
      open: true,
      machines: 3,
      pays: {
        threeSevensCents: 1400,
        threeOfAKindCents: 700,
        twoSevensCents: 300,
        pairCents: 200,
        oneSevenCents: 100,
      },
    },
    prize: {
      open: true,
      minGames: 1,
      maxGames: MAX_TURN_GAMES,
      turnsPerDay: null,
      timeZone: 'UTC',
      names: ['Sticker', 'Keychain', 'Mug', 'T-shirt', 'Headphones', 'Bicycle'],
    },
  },
};

export function prizeName(prize: number, rules: Rules): string {
  return rules.prize.names[prize - 1] ?? `Prize ${prize}`;
}

/** The only event of the `rules` stream, so revision N is the commit at version N. */
export const RulesPublished = z.strictObject({
  type: z.literal('RulesPublished'),
  revision: positive,
  rules: Rules,
});
export type RulesPublished = z.infer<typeof RulesPublished>;

export const rulesReducer: Reducer<Revision, RulesPublished> = {
  initialState: REVISION_0,
  evolve: (_, { revision, rules }) => ({ revision, rules }),
};

/** `replaces` keeps one manager from undoing what another published a moment before. */
export function publishRules(replaces: number, rules: Rules, current: Revision): Decision<RulesPublished> {
  if (replaces !== current.revision) {
    return new Refusal(
      'rules_changed',
      `The rules are at revision ${current.revision}, not ${replaces}. Read them again, then publish.`,
    );
  }
  return [{ type: 'RulesPublished', revision: current.revision + 1, rules }];
}
