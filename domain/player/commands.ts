import type { Draws } from '../core/draws.ts';
import type { Playable } from '../games/game.ts';
import type { SlotRevision } from '../games/slot/game.ts';
import type { Revision } from '../rules/document.ts';
import type { PlayerKind } from '../streams.ts';
import type { SetLimits } from './limits.ts';
import type { SealedSeed } from './state.ts';

/** A command brings along all that its decision needs from outside: the rules, the time, the seeds. */
export type PlayerCommand =
  | AddPlayer
  | { type: 'AddMoney'; amountCents: number; at: string }
  | { type: 'ChangeBet'; amountCents: number }
  | { type: 'CashOut' }
  | StartTurn
  | Spin
  | RotateSeed
  | { type: 'GrantCredit'; amountCents: number; reason: string }
  | { type: 'ChargeCredit'; amountCents: number; reason: string }
  | ClaimBonus
  | SetLimits
  | { type: 'StartBreak'; days: number; at: string }
  /** Only a restore sends this, for a break that was in the commits that it lost. */
  | { type: 'RedoBreak'; until: string }
  | { type: 'ChangeSuspension'; suspended: boolean; reason: string }
  | { type: 'EraseProfile' }
  | { type: 'VoidTurn'; reason: string }
  | RedeemPrize
  | CorrectClock
  | ({ type: 'RemovePlayer' } & Reveal);

export interface AddPlayer {
  type: 'AddPlayer';
  name: string;
  kind: PlayerKind;
  revision: Revision;
  seed: SealedSeed;
  nextSeed: SealedSeed;
  clientSeed: string;
}

/** `at` is the time that the commit would carry. It is later than `now` if the commit before it is. */
export interface CorrectClock {
  type: 'CorrectClock';
  reason: string;
  at: string;
  now: string;
}

export interface StartTurn {
  type: 'StartTurn';
  at: string;
  games: number;
  revision: Revision;
}

export interface ClaimBonus {
  type: 'ClaimBonus';
  revision: Revision;
  at: string;
}

export interface RedeemPrize {
  type: 'RedeemPrize';
  /** The prize that is owed. */
  prize: number;
  /** The prize that is handed over in its place. */
  instead?: number | undefined;
  /** The prize has another name than it was won under. Only then may `instead` be the same number. */
  isRenamed?: boolean;
  note?: string | undefined;
}

export interface Spin {
  type: 'Spin';
  at: string;
  game: string;
  /** For a game of a turn, the revision that the turn began under. Otherwise the one in force. */
  revision: Revision;
  /** For a slot: its revision in force. */
  slot?: SlotRevision | undefined;
  /** For a studio's game: the house that has it, and what the player chose. */
  house?: { games: ReadonlyMap<string, Playable> } | undefined;
  choice?: unknown;
  draws: Draws;
  /** For a slot. By default, its smallest. */
  coinCents?: number | undefined;
  /** For a slot: another way to pay for the round. */
  buy?: string | undefined;
  /** The most spins to play. By default 1. */
  count?: number | undefined;
  /** No spin follows one that wins at least this. */
  stopAtWinCents?: number | undefined;
  /** For a studio's game, the stake to play. For any other, the one that the player saw: a spin at another is refused. */
  stakeCents?: number | undefined;
}

/** The seed in use, opened, and a fresh one to go behind the next. */
export interface Reveal {
  revealedServerSeed: string;
  freshSeed: SealedSeed;
}

interface RotateSeed extends Reveal {
  type: 'RotateSeed';
  clientSeed?: string;
}
