import type { Draw } from '../core/draws.ts';
import type { InvalidField } from '../refusals.ts';
import type { Payout, Summary } from './distribution.ts';
import type { Detail, ShownRound } from './shown.ts';

/**
 * What a spin is paid from, and where its win goes. `wallet` and `machine` hold cents. A `turn` game costs
 * one of the open turn's games, and wins points.
 */
type Purse = 'wallet' | 'machine' | 'turn';

/** All that the house needs to know of a game, to play it, verify it, report on it and show its odds. */
export interface Game<Settings = GameSettings, Fields = object, Odds = Summary> {
  purse: Purse;
  /** The fields of a request that are for this game, and for no other kind. */
  takes?: readonly ('coinCents' | 'buy' | 'choice')[] | undefined;
  /** `settings` are what a manager can tune: the game's section of the rules, or for a slot its revision. */
  bet(settings: Settings, wish: Wish): Bet | InvalidField;
  /** No spin of this bet wins more. It need not be reachable. */
  topWin(settings: Settings, bet: Bet): number;
  /** One spin. It must depend on nothing but its arguments, since the verifier plays it again. */
  play(draw: Draw, settings: Settings, bet: Bet): SpinResult<Fields>;
  /** Gives the values that `play` drew again. It stands in for the seed until that is revealed. */
  replay(fields: Fields): Draw;
  odds(settings: Settings, question: OddsQuestion): Odds;
  /** `effort` is the share of the usual work that it may take, for a game whose every bet has odds of its own. */
  payout(settings: Settings, bet: Bet, effort: number): Payout;
  /** Its section of the rules in sentences, one for each line of a terminal. */
  describe?(settings: Settings): string[];
}

/** All that it takes to play and to verify. */
export type Playable<Settings = GameSettings, Fields = object> = Omit<Game<Settings, Fields>, 'odds' | 'payout'>;

export type AnyGame = Game<GameSettings, object, unknown>;

export interface GameSettings {
  open: boolean;
}

/** What the player has set, and what their request asks for. */
interface Wish {
  betCents: number;
  coinCents?: number | undefined;
  buy?: string | undefined;
  stakeCents?: number | undefined;
  choice?: unknown;
}

/** A wish that the game has accepted. `stake` is in cents, or for a turn's game 1. */
export interface Bet {
  stake: number;
  buy?: string | undefined;
  choice?: unknown;
}

export interface SpinResult<Fields = object> {
  /** What the spin adds to its `Spun` event, such as the reels. */
  fields: Fields;
  won: number;
  /** How many cells it showed or read, in all of its windows. Only a slot's can be many. */
  cells?: number;
  /** Lays the spin out. Only an answer needs that. */
  show?(detail: Detail): ShownRound;
}

export interface OddsQuestion {
  /** One length of turn to work out. Without it: the shortest, the longest and round numbers between. */
  games?: number;
  /** Adds the stock that so many visitors need, at one turn each. */
  visitors?: number;
  /** With a clock, a studio's game that is slow gets fewer plays, so that its odds come within ten seconds. */
  nowMs?: () => number;
}
