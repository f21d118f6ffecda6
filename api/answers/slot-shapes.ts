/** The shapes that the API answers with about slots. */
import * as z from 'zod';
import { Receipt } from '../../domain/core/commit.ts';
import { count, positive } from '../../domain/core/fields.ts';
import type { Summary } from '../../domain/games/distribution.ts';
import { FACTORS, type ShownWindow, STEP_TYPES } from '../../domain/games/shown.ts';
import { SlotDefinition } from '../../domain/games/slot/definition.ts';
import { FEATURES, type OfferOdds, type SlotOdds } from '../../domain/games/slot/odds/figures.ts';
import { SlotPublished } from '../../domain/slots/events.ts';

export const moneyOdds = z.object({
  rtp: z.string(),
  rtpPercent: z.number(),
  winChance: z.string(),
  winChancePercent: z.number(),
  standardDeviation: z.number(),
  topWin: z.number(),
  outcomes: z.string(),
  distribution: z.array(z.object({ pays: z.number(), ways: z.string(), chance: z.number() })),
  warning: z.string().nullable(),
}) satisfies z.ZodType<Summary>;

const { winChance, winChancePercent, standardDeviation, topWin, distribution } = moneyOdds.shape;

const margin = z.number().nullable();

const spinOdds = moneyOdds.extend({
  winChance: winChance.nullable(),
  winChancePercent: winChancePercent.nullable(),
  standardDeviation: standardDeviation.nullable(),
  topWin: topWin.nullable(),
  distribution: distribution.nullable(),
  margins: z.object({ rtpPercent: margin, winChancePercent: margin, standardDeviation: margin }).optional(),
});

const figure = z.object({ value: z.number(), margin });
const part = { chancePercent: figure, rtpPercent: figure };

export const SlotOfferOdds = z.object({
  rtpPercent: z.number(),
  method: z.enum(['exact', 'simulated']),
  marginPercent: margin,
  rounds: count,
  standardDeviation: z.number().nullable(),
  triggerChance: z.string(),
  meanFreeSpins: z.number(),
  round: z.object({
    hitRatePercent: figure,
    standardDeviation: figure,
    maxWinPercent: figure.nullable(),
    bands: z.array(z.object({ from: z.number(), to: z.number().nullable(), ...part })),
    features: z.array(z.object({ feature: z.enum(FEATURES), ...part })),
  }),
}) satisfies z.ZodType<OfferOdds>;

export const SlotOddsSheet = z.object({
  ...SlotOfferOdds.shape,
  warning: z.string().nullable(),
  base: spinOdds,
  free: spinOdds.nullable(),
  contributions: z.array(
    z.object({
      symbol: z.string(),
      count: positive,
      scatter: z.boolean(),
      basePercent: z.number(),
      freePercent: z.number(),
      rtpPercent: z.number(),
      marginPercent: z.number().optional(),
    }),
  ),
  buys: z.record(z.string(), SlotOfferOdds),
}) satisfies z.ZodType<SlotOdds>;

export const SlotSummary = z.object({
  id: z.string(),
  revision: positive,
  name: z.string(),
  open: z.boolean(),
  rtpPercent: z.number(),
  /** Only if the return is simulated. */
  marginPercent: z.number().optional(),
});
export type SlotSummary = z.infer<typeof SlotSummary>;

export const SlotAnswer = z.object({
  id: z.string(),
  revision: positive,
  open: z.boolean(),
  definition: SlotDefinition,
  odds: SlotOddsSheet,
});
export type SlotAnswer = z.infer<typeof SlotAnswer>;

const missingAssets = z.array(z.string()).describe("The files that the definition names and the house's assets lack.");

export const SlotPreview = z.object({ odds: SlotOddsSheet, missingAssets });

export const PublishedSlot = z.object({
  ...SlotAnswer.shape,
  missingAssets,
  events: z.array(SlotPublished),
  receipt: Receipt,
});

const cells = z.array(z.tuple([count, count]));

/** All but the first three are only in a slot's wins. */
export const wins = z.array(
  z.object({
    line: z.string(),
    cells,
    winCents: count,
    symbol: count.optional(),
    group: z.string().optional(),
    count: positive.optional(),
  }),
);

const rows = z.array(z.array(count.nullable()));

const Sum = z.object({
  win: count,
  baseCents: count,
  factors: z.array(z.object({ by: z.enum(FACTORS), times: positive })),
});

const Step = z.object({
  type: z.enum(STEP_TYPES),
  cells,
  totalCents: count,
  freeSpinsWon: positive.optional(),
  reels: rows.optional(),
  cellMultipliers: rows.optional(),
  cellCents: rows.optional(),
  sums: z.array(Sum).optional(),
  multiplier: positive.optional(),
  symbol: count.optional(),
  respinsLeft: count.optional(),
  running: z.object({ spin: positive, tumble: positive, booster: positive }).partial().optional(),
  suspense: z.array(z.object({ reel: count, cells })).optional(),
  wheel: z
    .object({ of: z.enum(['cents', 'freeSpins']), prizes: z.array(z.tuple([count, positive])), won: count })
    .optional(),
});

export const Window = z.object({
  stops: z.array(count),
  reels: rows,
  expandedReels: z.array(count),
  wins,
  winCents: count,
  freeSpinsWon: count,
  triggerCells: cells,
  freeSpinsLeft: count,
  special: count.optional(),
  steps: z.array(Step).optional(),
}) satisfies z.ZodType<ShownWindow>;
