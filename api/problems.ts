import * as z from 'zod';
import type { FieldError } from '../domain/field-errors.ts';
import { REFUSAL_CODES } from '../domain/refusals.ts';

export const MAX_BODY_BYTES = 16 * 1024;
/** It holds two sets of the longest strips with the longest ids, and its event still fits EventBridge. */
export const MAX_DEFINITION_BODY_BYTES = 240 * 1024;

export const PROBLEM_CODES = ['unauthorized', 'forbidden', 'too_large', 'try_again', ...REFUSAL_CODES] as const;

export type ProblemCode = (typeof PROBLEM_CODES)[number];

export const PROBLEMS: Record<ProblemCode, { status: number; title: string }> = {
  invalid_request: { status: 400, title: 'The request is not valid' },
  unauthorized: { status: 401, title: 'Not signed in' },
  forbidden: { status: 403, title: 'Not allowed' },
  not_found: { status: 404, title: 'Not found' },
  insufficient_funds: { status: 409, title: 'Not enough money' },
  name_taken: { status: 409, title: 'The name is taken' },
  already_enrolled: { status: 409, title: 'The account already has a player' },
  player_removed: { status: 409, title: 'The player was removed' },
  turn_in_progress: { status: 409, title: 'A turn is in progress' },
  no_turn_in_progress: { status: 409, title: 'No turn is in progress' },
  turn_changed: { status: 409, title: 'The turn that was meant is over' },
  nothing_to_redeem: { status: 409, title: 'No such prize is owed' },
  nothing_to_correct: { status: 409, title: 'The history is not dated in the future' },
  limit_reached: { status: 409, title: 'A limit is reached' },
  daily_limit_reached: { status: 409, title: "The day's turns or bonus are used up" },
  play_limit_reached: { status: 409, title: 'The stake would pass a limit on play' },
  on_break: { status: 409, title: 'The player is on a break' },
  suspended: { status: 409, title: 'The player is suspended' },
  profile_erased: { status: 409, title: 'The profile was erased' },
  turn_length_not_allowed: { status: 409, title: 'That length of turn is not allowed' },
  game_closed: { status: 409, title: 'The game is closed' },
  game_failed: { status: 409, title: "The game's own code failed" },
  stake_changed: { status: 409, title: 'The stake is not the one that was shown' },
  steerable_seed: { status: 409, title: 'The house could have steered the seed in use' },
  rules_changed: { status: 409, title: 'The rules have changed' },
  clock_wrong: { status: 409, title: "The house's clock is behind its own history" },
  cursor_invalid: { status: 409, title: 'The cursor is from a history that the house does not have' },
  too_large: { status: 413, title: 'The body is too large' },
  idempotency_key_reused: { status: 422, title: 'The key was used for another request' },
  try_again: { status: 503, title: 'Try again' },
};

/** RFC 9457, with a stable `code` for programs and a `detail` for people. */
export const Problem = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  code: z.enum(PROBLEM_CODES),
  detail: z.string(),
  errors: z.array(z.object({ path: z.string(), message: z.string() })).optional(),
  retryAt: z.string().optional(),
  /** With `try_again`: the house secret does not give this player's seed, so a retry fails until that is put right. */
  stranded: z.boolean().optional(),
  /** With `insufficient_funds` and `play_limit_reached`. `RefusedAmounts` says what each means. */
  amountCents: z.int().optional(),
  purse: z.enum(['wallet', 'machine']).optional(),
  balanceCents: z.int().optional(),
  limit: z.string().optional(),
  limitCents: z.int().optional(),
  usedCents: z.int().optional(),
});
export type Problem = z.infer<typeof Problem>;

export function problem(
  code: ProblemCode,
  detail: string,
  more: Omit<Problem, 'type' | 'title' | 'status' | 'code' | 'detail'> = {},
): Problem {
  return { type: `urn:reel-ledger:problem:${code}`, ...PROBLEMS[code], code, detail, ...more };
}

export function invalidRequest(errors: FieldError[]): Problem {
  const detail = errors.map(({ path, message }) => `${path || 'The body'} ${message}.`).join(' ');
  return problem('invalid_request', detail, { errors });
}
