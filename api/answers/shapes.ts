/** The shapes that the API answers with. */

import * as z from 'zod';
import type { PrizeOdds } from '../../domain/booth/odds.ts';
import { BookEvent } from '../../domain/booth/prize-book/events.ts';
import { prizeNumber } from '../../domain/booth/scoring.ts';
import { commitOf, Receipt } from '../../domain/core/commit.ts';
import { count, hex64, instant, positive } from '../../domain/core/fields.ts';
import { JournalEntry } from '../../domain/core/journal.ts';
import { AnyEvent } from '../../domain/events.ts';
import { STANDARD_GAMES, type StudioGameName } from '../../domain/games/names.ts';
import type { ChoiceOdds } from '../../domain/games/studio/odds.ts';
import { PlayerEvent } from '../../domain/player/events.ts';
import { byLimit } from '../../domain/player/limits.ts';
import { Profile } from '../../domain/profiles.ts';
import { Rules } from '../../domain/rules/document.ts';
import { RulesPublished } from '../../domain/rules/events.ts';
import { ROLES } from '../access.ts';
import { DailyTotals, incomplete, Leaderboard, moneyTotals, StaffAction, Status, ViewRow } from './journal-shapes.ts';
import { moneyOdds, PublishedSlot, SlotAnswer, SlotPreview, SlotSummary, Window, wins } from './slot-shapes.ts';

/** A page may be shorter than asked, even empty: only `nextCursor: null` means the end. */
export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

function pageOf<Item extends z.ZodType>(item: Item) {
  return z.object({ items: z.array(item), nextCursor: z.string().nullable() });
}

/** An object that also has a field for each of a studio's games. */
function withStudioGames<Shape extends z.ZodRawShape, Each>(shape: Shape, each: z.ZodType<Each>) {
  return z.object(shape).catchall(each) as z.ZodType as z.ZodType<
    z.infer<z.ZodObject<Shape>> & Record<StudioGameName, Each>
  >;
}

export const Me = z.object({ subject: z.string(), roles: z.array(z.enum(ROLES)), playerId: z.string().nullable() });
export type Me = z.infer<typeof Me>;

const Named = z.object({ id: z.string(), name: z.string(), kind: z.enum(['account', 'walk-in']) });

/** A service is shown no profile. */
export const RosterEntry = z.object({ ...Named.shape, profile: Profile.nullable() });
export type RosterEntry = z.infer<typeof RosterEntry>;

export const PlayerAnswer = z.object({
  ...Named.shape,
  stream: z.string(),
  version: positive,
  removed: z.boolean(),
  walletCents: count,
  machineCents: count,
  betCents: positive,
  turn: z.object({ games: positive, played: count, points: count }).nullable(),
  fairness: z.object({ serverSeedHash: hex64, nextServerSeedHash: hex64, clientSeed: z.string(), nonce: count }),
  /** When the player last claimed a daily bonus, if they ever did. */
  lastBonusAt: instant.optional(),
  /** The player can never have a profile again. */
  profileErased: z.literal(true).optional(),
});
export type PlayerAnswer = z.infer<typeof PlayerAnswer>;

export const Played = z.object({
  events: z.array(PlayerEvent),
  /** Of the first spin, if it was for money. */
  wins: wins.optional(),
  /** One for each spin. A slot's has the paid window, and then each free spin's. */
  rounds: z.array(z.object({ wins, windows: z.array(Window).optional() })).optional(),
  /** If a prize was won: what it is called. */
  prizeName: z.string().optional(),
  player: PlayerAnswer,
  receipt: Receipt,
});
export type Played = z.infer<typeof Played>;

export const PlayerReport = z.object({
  player: PlayerAnswer,
  games: withStudioGames(
    {
      bandit: moneyTotals,
      classic: moneyTotals,
      prize: z.object({ spins: count, turns: count, points: count }),
      slots: moneyTotals,
    },
    moneyTotals,
  ),
  prizes: z.array(z.object({ prize: prizeNumber, awarded: count, redeemed: count })),
  /** The prizes won, by the names that they were won under. */
  prizeNames: z.array(z.object({ prize: prizeNumber, name: z.string(), awarded: positive, redeemed: count })),
  /** If any prize was handed over in place of another: the newest 20, which may trail by a few seconds. */
  substitutions: z
    .array(
      z.object({
        version: positive,
        at: instant,
        prize: prizeNumber,
        prizeName: z.string(),
        instead: prizeNumber,
        insteadName: z.string(),
      }),
    )
    .optional(),
});
export type PlayerReport = z.infer<typeof PlayerReport>;

export const FinishedTurn = z.object({
  version: positive,
  at: instant,
  games: positive,
  points: count,
  average: count,
  flips: z.array(z.boolean()),
  wins: count,
  prize: prizeNumber.nullable(),
  prizeName: z.string().nullable(),
});
export type FinishedTurn = z.infer<typeof FinishedTurn>;

const limit = positive.nullable();

export const LimitsAnswer = z.object({
  inForce: z.object(byLimit(() => limit)),
  /** Null unless a looser limit is waiting. Then: the three as they will be, and when each that changes does so. */
  pending: z.object({ ...byLimit(() => limit), from: z.object(byLimit(() => instant.optional())) }).nullable(),
  /** Both are 0 until the player first sets a limit. */
  today: z.object({ stakedCents: count, lostCents: z.int() }),
  breakUntil: instant.nullable(),
  suspended: z.boolean(),
});
export type LimitsAnswer = z.infer<typeof LimitsAnswer>;

const atDesk = { playerId: z.string(), name: z.string(), profile: Profile.nullable() };

export const OpenTurn = z.object({ ...atDesk, games: positive, startedAt: instant, startedBy: z.string() });
export type OpenTurn = z.infer<typeof OpenTurn>;

/** Each prize has the name that it was won under. The oldest comes first. */
export const OwedPrizes = z.object({
  ...atDesk,
  /** The player was removed, so someone else on the roster may have the name now. */
  removed: z.literal(true).optional(),
  prizes: z.array(z.object({ prize: prizeNumber, prizeName: z.string(), owed: positive, since: instant })),
});
export type OwedPrizes = z.infer<typeof OwedPrizes>;

export const PrizeTotals = z.object({
  resetAt: instant.nullable(),
  prizes: z.array(
    z.object({
      prize: prizeNumber,
      name: z.string(),
      awarded: count,
      awardedEver: count,
      onHand: z.int(),
      owed: z.int(),
      stock: z.int(),
    }),
  ),
  /** Write-offs have cancelled all restocks. A house that keeps no count of its shelf has the same figures. */
  writtenOff: z.literal(true).optional(),
});
export type PrizeTotals = z.infer<typeof PrizeTotals>;

export const BookChanged = z.object({
  ...PrizeTotals.omit({ writtenOff: true }).shape,
  events: z.array(BookEvent),
  receipt: Receipt,
});
export type BookChanged = z.infer<typeof BookChanged>;

const turnOdds = z.object({
  pointsPerGame: z.string(),
  scoreChance: z.string(),
  turns: z.array(
    z.object({
      games: positive,
      noPrize: z.number(),
      prizes: z.array(z.number()),
      stock: z.array(z.object({ prize: prizeNumber, expected: z.number(), enough: count })).optional(),
    }),
  ),
}) satisfies z.ZodType<PrizeOdds>;

const choiceOdds = z.object({
  choice: z.unknown(),
  rtpPercent: z.number(),
  method: z.enum(['exact', 'simulated']),
  marginPercent: z.number().nullable(),
}) satisfies z.ZodType<ChoiceOdds>;

export const OddsSheet = withStudioGames(
  { bandit: moneyOdds, classic: moneyOdds, prize: turnOdds },
  z.array(choiceOdds),
);

export const Games = z.object({
  revision: count,
  rules: Rules,
  odds: OddsSheet,
  /** If the house leaves any built-in games out. They take no play, whatever the rules say. */
  without: z.array(z.enum(STANDARD_GAMES)).optional(),
  /** If the house has a studio's games. Each is closed until the rules have a section for it. */
  studioGames: z.array(z.object({ name: z.string(), stakesCents: z.array(positive) })).optional(),
});
export type Games = z.infer<typeof Games>;

const warnings = z.array(z.string());

export const Published = z.object({ ...Games.shape, warnings, events: z.array(RulesPublished), receipt: Receipt });
export type Published = z.infer<typeof Published>;

const Reconciled = z.object({
  repaired: count,
  journaled: count,
  conflicts: z.array(z.string()),
  nextCursor: z.string().nullable(),
});

export const Rebuilt = z.object({
  /** Streams folded to their end in this step, and commits folded in it. */
  streams: count,
  commits: count,
  wrongSnapshots: z.array(
    z.object({
      stream: z.string(),
      from: positive,
      to: positive,
      count: positive,
      difference: z.string(),
      repaired: z.boolean(),
    }),
  ),
  faults: z.array(z.object({ stream: z.string(), version: positive, message: z.string() })),
  nextCursor: z.string().nullable(),
});
export type Rebuilt = z.infer<typeof Rebuilt>;

export const AnyCommit = commitOf(AnyEvent);
export type AnyCommit = z.infer<typeof AnyCommit>;

const CommitPage = pageOf(AnyCommit);

/**
 * By the names that the route table and OpenAPI know them by. The table has only the names, since
 * building these schemas would slow every cold start, and only the OpenAPI document needs them.
 */
export const ANSWERS = {
  Me,
  Player: PlayerAnswer,
  Played,
  PlayerReport,
  RosterPage: pageOf(RosterEntry),
  Profile,
  Limits: LimitsAnswer,
  OpenTurnPage: pageOf(OpenTurn),
  OwedPrizesPage: pageOf(OwedPrizes),
  TurnPage: pageOf(FinishedTurn),
  PrizeTotals,
  BookChanged,
  Games,
  Preview: z.object({ odds: OddsSheet, warnings }),
  Published,
  SlotPage: pageOf(SlotSummary),
  Slot: SlotAnswer,
  SlotPreview,
  PublishedSlot,
  Reconciled,
  Rebuilt,
  StreamPage: pageOf(z.object({ stream: z.string(), commits: CommitPage.optional() })),
  CommitPage,
  Feed: z.object({ items: z.array(AnyCommit), cursor: z.string(), hasMore: z.boolean() }),
  JournalPage: pageOf(JournalEntry),
  DailyTotals,
  Leaderboard,
  StaffActionPage: pageOf(StaffAction),
  ErasurePage: pageOf(z.object({ playerId: z.string(), at: instant })),
  ViewRowPage: pageOf(ViewRow).extend({ incomplete }),
  ViewRow: z.object({ id: z.string(), row: z.unknown(), incomplete }),
  ViewRebuilt: z.object({ isCaughtUp: z.boolean() }),
  Status,
  Keys: z.object({ origin: z.string(), keys: z.array(z.string()) }),
  Checkpoint: z.string(),
  ConsistencyProof: z.object({ proof: z.array(z.string().describe('A hash, in base64.')) }),
  Health: z.object({ status: z.literal('ok') }),
  OpenApiDocument: z.looseObject({ openapi: z.string() }),
};
