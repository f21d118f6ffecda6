/** The API function: one request in, one answer and one log line out. */
import middy from '@middy/core';
import type { Context } from 'aws-lambda';
import { REPLAYED_HEADER } from '../../api/headers.ts';
import { problem } from '../../api/problems.ts';
import { Refusal } from '../../domain/decision.ts';
import { type House, type HouseSettings, openHouse } from '../house/house.ts';
import { answerFaults, type GatewayEvent, problemReply, type Reply, toResponse } from './http.ts';
import { logRequest } from './log-request.ts';
import { historyOperations } from './operations/history.ts';
import { houseOperations } from './operations/house.ts';
import { type Operation, type Operations, Replayed } from './operations/operation.ts';
import { playOperations } from './operations/play.ts';
import { playerOperations } from './operations/players.ts';
import { serviceOperations } from './operations/service.ts';
import { admit } from './request.ts';

const operations: Operations = {
  ...playOperations,
  ...playerOperations,
  ...houseOperations,
  ...historyOperations,
  ...serviceOperations,
};

export type ApiHandler = (event: GatewayEvent, context?: Context) => Promise<ReturnType<typeof toResponse>>;

/** Leaves time to answer 503, and to log it, before Lambda ends the function. */
const TIMEOUT_MARGIN_MS = 250;

export function createApiHandler(settings: HouseSettings): ApiHandler {
  const house = openHouse(settings);
  const replyTo = middy<GatewayEvent, Reply>({ timeoutEarlyInMillis: TIMEOUT_MARGIN_MS })
    .use(logRequest(settings.runtime))
    .use(answerFaults())
    .handler((event) => dispatch(event, house));
  return async (event, context) => toResponse(await replyTo(event, context as Context));
}

async function dispatch(event: GatewayEvent, house: House): Promise<Reply> {
  const { name, route, input, caller, request } = admit(event, house.runtime);
  // `admit` parsed the input by this route's own schema.
  const operation = operations[name] as Operation<unknown, object>;
  const result = await operation(input, { house, caller, request });

  if (result instanceof Refusal) return problemReply(problem(result.code, result.detail, { retryAt: result.retryAt }));
  const status = route.status ?? 200;
  return result instanceof Replayed
    ? { status, body: result.answer, headers: { [REPLAYED_HEADER]: 'true' } }
    : { status, body: result };
}
