/** What goes back to API Gateway. */
import type { MiddlewareObj } from '@middy/core';
import type { APIGatewayEventRequestContextV2, APIGatewayProxyEventV2WithRequestContext } from 'aws-lambda';
import { type Problem, problem } from '../../api/problems.ts';
import { HouseFault } from '../house-fault.ts';

/** Payload format 2.0. The authorizer has checked the token's signature; a public route has no claims. */
export type GatewayEvent = APIGatewayProxyEventV2WithRequestContext<
  APIGatewayEventRequestContextV2 & {
    authorizer?: { jwt: { claims: Record<string, unknown>; scopes: string[] | null } };
  }
>;

export interface Reply {
  status: number;
  body: object;
  headers?: Record<string, string>;
}

/** Ends a request that is malformed or not allowed, before it reaches the house. */
export class Rejection extends Error {
  constructor(readonly problem: Problem) {
    super(problem.detail);
  }
}

export function problemReply(body: Problem): Reply {
  const headers = {
    'content-type': 'application/problem+json',
    ...(body.status === 401 && { 'www-authenticate': 'Bearer' }),
    ...(body.status === 503 && { 'retry-after': '1' }),
  };
  return { status: body.status, body, headers };
}

export function toResponse({ status, body, headers }: Reply) {
  return {
    statusCode: status,
    headers: {
      'content-type': 'application/json',
      'cache-control': 'no-store',
      'x-content-type-options': 'nosniff',
      ...headers,
    },
    body: JSON.stringify(body),
  };
}

const OUTCOME_UNKNOWN =
  'The house could not finish this request, and its log says why. A command may or may not have been applied: send it again with the same Idempotency-Key.';

/** A fault may come after the write has landed, so every one is "try again", never "it failed". */
export function answerFaults(): MiddlewareObj<GatewayEvent, Reply> {
  return {
    onError(request) {
      const { error } = request;
      const detail = error instanceof HouseFault ? error.message : OUTCOME_UNKNOWN;
      request.response = problemReply(error instanceof Rejection ? error.problem : problem('try_again', detail));
    },
  };
}
