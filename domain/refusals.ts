/** The reasons for which a house says no. */
import * as core from './core/decision.ts';

/** Each code, with its title. */
export const REFUSALS = {
  invalid_request: 'The request is not valid',
  insufficient_funds: 'Not enough money',
  name_taken: 'The name is taken',
  already_enrolled: 'The account already has a player',
  player_removed: 'The player was removed',
  turn_in_progress: 'A turn is in progress',
  no_turn_in_progress: 'No turn is in progress',
  turn_changed: 'The turn that was meant is over',
  nothing_to_redeem: 'No such prize is owed',
  nothing_to_correct: 'The history is not dated in the future',
  limit_reached: 'A limit is reached',
  daily_limit_reached: "The day's turns or bonus are used up",
  play_limit_reached: 'The stake would pass a limit on play',
  on_break: 'The player is on a break',
  suspended: 'The player is suspended',
  profile_erased: 'The profile was erased',
  turn_length_not_allowed: 'That length of turn is not allowed',
  game_closed: 'The game is closed',
  game_failed: "The game's own code failed",
  stake_changed: 'The stake is not the one that was shown',
  steerable_seed: 'The house could have steered the seed in use',
  rules_changed: 'The rules have changed',
  clock_wrong: "The house's clock is behind its own history",
  cursor_invalid: 'The cursor is from a history that the house does not have',
  not_found: 'Not found',
  idempotency_key_reused: 'The key was used for another request',
};

export type RefusalCode = keyof typeof REFUSALS;

/** The amounts that a refusal's sentence names, for a front end that words it in its own way. */
export interface RefusedAmounts {
  /** The stake, deposit or charge that was asked for. */
  amountCents: number;
  /** For `insufficient_funds`: where it had to come from, and what is there. */
  purse?: 'wallet' | 'machine' | undefined;
  balanceCents?: number | undefined;
  /** For `play_limit_reached`: which limit, how high it is, and what today's play has used of a daily one. */
  limit?: string | undefined;
  limitCents?: number | undefined;
  usedCents?: number | undefined;
}

/** The core's own class, held to these codes. */
export const Refusal = core.Refusal<RefusalCode, RefusedAmounts>;
export type Refusal = core.Refusal<RefusalCode, RefusedAmounts>;

export type Decision<Event> = core.Decision<Event, Refusal>;

/** A field that is well formed, but does not fit what the house has published. `problem` follows the field's name. */
export class InvalidField extends Refusal {
  constructor(
    readonly field: string,
    readonly problem: string,
  ) {
    super('invalid_request', `${field} ${problem}.`);
  }
}
