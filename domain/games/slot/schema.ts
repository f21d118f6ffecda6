/** Every field of a definition, and the rules that each kind of spin has from them. */
import * as z from 'zod';
import { text, wholeNumber } from '../../core/fields.ts';
import { label } from '../../fields.ts';
import { bytesOf, json } from '../../json.ts';
import { MAX_AMOUNT_CENTS } from '../../money.ts';
import { MAX_ASSET_NAME } from './assets.ts';
import { BoosterField } from './features/booster.ts';
import { HoldAndWinField } from './features/hold-and-win.ts';
import { MysteryField } from './features/mystery.ts';
import { TumbleField } from './features/tumble.ts';
import { WildField } from './features/wilds.ts';
import {
  drawnMultiplier,
  drawnNumber,
  drawnSymbol,
  listOf,
  MAX_COINS,
  MAX_REELS,
  MAX_ROWS,
  MAX_SYMBOLS,
  oneOf,
  recordOf,
  strips,
  symbolId,
  tableOf,
  valuesOf,
} from './fields.ts';
import { DIRECTIONS } from './pays/lines.ts';
import { ScattersField } from './pays/scatters.ts';
import { WILD_MULTIPLIERS } from './pays/tables.ts';
import { ThemeField } from './theme.ts';

const MAX_FREE_SPINS = 1000;
const MAX_BUYS = 16;
const MAX_JSON_BYTES = 8192;

const REQUIRED_RULES = {
  rows: z.union([wholeNumber(1, MAX_ROWS), listOf(drawnNumber(1, MAX_ROWS), 3, MAX_REELS, 'heights')], {
    error: `must be a whole number from 1 to ${MAX_ROWS}, or a list with a height for each reel`,
  }),
  reels: strips,
  lines: z.union(
    [z.enum(['ways', 'anywhere', 'clusters']), listOf(z.array(z.number()).max(MAX_REELS), 1, 100, 'lines')],
    {
      error: 'must be "ways", "anywhere", "clusters", or a list of 1 to 100 lines that each give a row for every reel',
    },
  ),
  pays: recordOf(tableOf(wholeNumber(0, MAX_COINS)), MAX_SYMBOLS),
};

const OPTIONAL_RULES = {
  direction: oneOf(DIRECTIONS),
  wild: WildField,
  wildMultipliers: oneOf(WILD_MULTIPLIERS),
  scatters: ScattersField,
  multiplier: drawnMultiplier,
  mystery: MysteryField,
  tumble: TumbleField,
  booster: BoosterField,
  holdAndWin: HoldAndWinField,
};

const optionalRules = z.object(OPTIONAL_RULES).partial().shape;
export type SpinRules = z.infer<z.ZodObject<typeof REQUIRED_RULES & typeof optionalRules, z.core.$strict>>;

/** Null switches a rule off for the free spins. */
const OR_NULL = Object.fromEntries(Object.entries(OPTIONAL_RULES).map(([name, rule]) => [name, rule.nullable()])) as {
  [Name in keyof typeof OPTIONAL_RULES]: z.ZodNullable<(typeof OPTIONAL_RULES)[Name]>;
};

const FreeSpins = z
  .strictObject({ ...REQUIRED_RULES, ...OR_NULL, most: wholeNumber(1, MAX_FREE_SPINS), special: drawnSymbol })
  .partial();

const Buy = z.strictObject({
  name: label(60).optional(),
  costCoins: wholeNumber(1, MAX_COINS),
  reels: strips.optional(),
  freeSpins: wholeNumber(0, MAX_FREE_SPINS).optional(),
});

const BUY_RULE = 'must be a name of 1 to 32 letters, digits, hyphens or _';
export const buyId = z.string({ error: BUY_RULE }).regex(/^[\w-]{1,32}$/, { error: BUY_RULE });

const smallJson = json.refine((value) => bytesOf([value]) - '[]'.length <= MAX_JSON_BYTES, {
  error: `must be ${MAX_JSON_BYTES / 1024} KB of JSON at most`,
  when: ({ issues }) => issues.length === 0,
});

export const DefinitionFields = z.strictObject({
  /** Where a designer's editor finds the JSON Schema. */
  $schema: text(500).optional(),
  name: label(60),
  rows: REQUIRED_RULES.rows,
  symbols: listOf(
    z.strictObject({ id: symbolId, name: label(60).optional(), picture: text(MAX_ASSET_NAME).optional() }),
    2,
    MAX_SYMBOLS,
    'symbols',
  ),
  groups: recordOf(listOf(symbolId, 1, MAX_SYMBOLS, 'symbols'), MAX_SYMBOLS).optional(),
  reels: REQUIRED_RULES.reels,
  lines: REQUIRED_RULES.lines,
  costCoins: wholeNumber(1, 1000),
  coinCents: listOf(wholeNumber(1, MAX_AMOUNT_CENTS), 1, 50, 'coin values'),
  pays: REQUIRED_RULES.pays,
  ...optionalRules,
  freeSpins: FreeSpins.optional(),
  maxWinCoins: wholeNumber(1).optional(),
  buys: recordOf(Buy, MAX_BUYS).optional(),
  theme: ThemeField.optional(),
  meta: smallJson.optional(),
});
export type DefinitionFields = z.infer<typeof DefinitionFields>;

/** Those that `freeSpins` gives replace the paid spin's, and all other fields are inherited, rules or not. */
export function freeSpinRules({ freeSpins = {}, ...inherited }: DefinitionFields): SpinRules {
  const { most, special, ...rules } = freeSpins;
  const given = Object.entries(rules).filter(([, rule]) => rule !== undefined);
  return { ...inherited, ...Object.fromEntries(given.map(([name, rule]) => [name, rule ?? undefined])) };
}

/** For each reel, every height that it can have. */
export function heightsOf({ rows, reels }: Pick<SpinRules, 'rows' | 'reels'>): number[][] {
  return Array.isArray(rows) ? rows.map(valuesOf) : reels.map(() => [rows]);
}

export const tallestOf = (rules: Pick<SpinRules, 'rows' | 'reels'>) =>
  heightsOf(rules).map((some) => Math.max(...some));
