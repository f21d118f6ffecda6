import { expect } from 'vitest';
import { ANSWERS } from '../../api/answers/shapes.ts';
import { Problem } from '../../api/problems.ts';
import { routes } from '../../api/routes.ts';
import { createApiHandler } from '../../functions/api/handler.ts';
import { gatewayEvent } from '../support/gateway-event.ts';
import { startHouse } from '../support/house.ts';

const MANAGER = { subject: 'mia', roles: ['manager'] };

/** The handler on dynalite, called without HTTP, which would turn some input away unseen. */
export async function fuzzedHouse() {
  const house = await startHouse();
  const handler = createApiHandler(house.settings);

  /** The handler answers any exception with a 503, so no 5xx will do; and every answer keeps to its schema. */
  async function ask(name, input, { caller = MANAGER, ...request } = {}) {
    const {
      statusCode: status,
      headers,
      body: text,
    } = await handler(gatewayEvent(name, { caller, input, ...request }));
    expect(status, JSON.stringify(house.logs.findLast(({ level }) => level === 'error'))).toBeLessThan(500);
    const body = JSON.parse(text);
    (status < 300 ? ANSWERS[routes[name].answer] : Problem).parse(body);
    return { status, headers, body, text };
  }
  return { ...house, ask };
}
