import * as z from 'zod';
import type { FieldError } from '../domain/field-errors.ts';
import { REFUSALS } from '../domain/refusals.ts';

export const MAX_BODY_BYTES = 16 * 1024;
/** It holds two sets of the longest strips with the longest ids, and its event still fits EventBridge. */
export const MAX_DEFINITION_BODY_BYTES = 240 * 1024;

const TITLES = {
  unauthorized: 'Not signed in',
  forbidden: 'Not allowed',
  too_large: 'The body is too large',
  try_again: 'Try again',
  ...REFUSALS,
};

export type ProblemCode = keyof typeof TITLES;

export const PROBLEM_CODES = Object.keys(TITLES) as ProblemCode[];

/** Any other is a 409: the request is well formed, and the house's state forbids it. */
const STATUSES: { [Code in ProblemCode]?: number } = {
  invalid_request: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  too_large: 413,
  idempotency_key_reused: 422,
  try_again: 503,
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
  detail = `${TITLES[code]}.`,
  more: Omit<Problem, 'type' | 'title' | 'status' | 'code' | 'detail'> = {},
): Problem {
  return {
    type: `urn:reel-ledger:problem:${code}`,
    status: STATUSES[code] ?? 409,
    title: TITLES[code],
    code,
    detail,
    ...more,
  };
}

export function invalidRequest(errors: FieldError[]): Problem {
  const detail = errors.map(({ path, message }) => `${path || 'The body'} ${message}.`).join(' ');
  return problem('invalid_request', detail, { errors });
}
