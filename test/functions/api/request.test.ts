import { afterAll, beforeAll, expect, test } from 'vitest';
import { createApiHandler } from '../../../functions/api/handler.ts';
import { SECRET, startHouse } from '../../support/house.ts';
import { rulesWith } from '../../support/player.ts';

let house;
let ann;

beforeAll(async () => {
  house = await startHouse();
  ann = house.as('ann', 'manager');
  await ann.enrol({ name: 'Ann' });
});
afterAll(() => house.stop());

const deposit = (body, headers) => ann.send('POST', '/players/me/deposits', body, headers);

test.each([
  ['POST /players/me/deposits', '{"amountCents": -600}', 'amountCents'],
  ['POST /players/me/deposits', '{"amountCents": 0}', 'amountCents'],
  ['POST /players/me/deposits', '{"amountCents": 0.5}', 'amountCents'],
  ['POST /players/me/deposits', '{"amountCents": "100"}', 'amountCents'],
  ['POST /players/me/deposits', '{"amountCents": null}', 'amountCents'],
  ['POST /players/me/deposits', '{"amountCents": 1e400}', 'amountCents'],
  ['POST /players/me/deposits', '{"amountCents": 9007199254740992}', 'amountCents'],
  ['POST /players/me/deposits', '{"amountCent": 100}', 'amountCents amountCent'],
  ['POST /players/me/deposits', '{"amountCents": 1, "id": "other"}', 'id'],
  ['POST /players/me/deposits', '{"amountCents": 1, "__proto__": {}}', '__proto__'],
  ['POST /players/me/deposits', undefined, 'amountCents'],
  ['POST /players/me/deposits', '{"amountCents": 100', ''],
  ['POST /players/me/deposits', '[100]', ''],
  ['POST /players/me/deposits', 'null', ''],
  ['POST /players/me/deposits', 'amountCents=100', ''],
  ['POST /players', Buffer.from('{"name":"Zoë"}', 'latin1'), ''],
  ['PUT /players/me/bet', '{"amountCents": 100000001}', 'amountCents'],
  ['POST /players/me/spins', '{"game": "poker"}', 'game'],
  ['POST /players/me/turns', '{"games": 1001}', 'games'],
  ['POST /players/me/cash-outs', '{"amountCents": 1}', 'amountCents'],
  ['POST /players/me/seed-rotations', '{"clientSeed": ""}', 'clientSeed'],
  ['POST /players/me/seed-rotations', `{"clientSeed": "${'x'.repeat(65)}"}`, 'clientSeed'],
  ['POST /players/me/seed-rotations', '{"clientSeed": "\\ud800"}', 'clientSeed'],
  ['POST /players/me/grants', '{"amountCents": 1, "reason": "  "}', 'reason'],
  ['POST /players/me/redemptions', '{"prize": 7}', 'prize'],
  ['POST /prize-totals/restocks', '{"prize": 1, "quantity": 0}', 'quantity'],
  ['PUT /games', { revision: 0, rules: rulesWith({ classic: { machines: 11 } }) }, 'rules.classic.machines'],
  ['GET /players?limit=0', undefined, 'limit'],
  ['GET /players?limit=1001', undefined, 'limit'],
  ['GET /players?limit=1&limit=2', undefined, 'limit'],
  ['GET /players?limt=5', undefined, 'limt'],
  ['GET /players/me/report?version=1', undefined, 'version'],
  ['POST /players/me/cash-outs?amountCents=5', undefined, 'amountCents'],
  ['GET /players?cursor=junk', undefined, 'cursor'],
  ['GET /players/me?at=yesterday', undefined, 'at'],
  ['GET /players/me?version=1&at=2026-12-25T00:00:00Z', undefined, 'at'],
])('%s with %s is a 400 that names %j, and writes nothing', async (request, body, paths) => {
  const stored = house.items.length;
  const answer = await ann.send(...request.split(' '), body);
  expect([answer.status, answer.body.code]).toEqual([400, 'invalid_request']);
  expect(answer.headers.get('content-type')).toBe('application/problem+json');
  expect(answer.body.errors.map((error) => error.path).join(' ')).toBe(paths);
  expect(house.items).toHaveLength(stored);
});

test.each(['', '""', 'two words', 'é', 'k'.repeat(256)])('the key %j is a 400', async (key) => {
  const { body } = await deposit({ amountCents: 1 }, { 'idempotency-key': key });
  expect(body.errors).toMatchObject([{ path: 'Idempotency-Key' }]);
});

test.each(['k'.repeat(255), '"', '"quoted"', 'a"b\\c'])(
  'the key %j reaches the log as the client was given it',
  async (key) => {
    const { receipt } = await ann.cashOut({ id: 'me' }, { key });
    expect((await house.commits(receipt.stream)).at(-1).key).toBe(key);
  },
);

test('a body is JSON whatever its content type, even with a byte-order mark', async () => {
  const headers = { 'content-type': 'application/x-www-form-urlencoded' };
  expect((await deposit('\uFEFF{"amountCents": 1}', headers)).status).toBe(200);
});

test.each(['\uFEFF', ''])('a body in UTF-16 is refused for not being UTF-8 (%#)', async (mark) => {
  const { body } = await deposit(Buffer.from(`${mark}{"amountCents": 1}`, 'utf16le'));
  expect(body).toMatchObject({ status: 400, errors: [{ path: '', message: 'is not UTF-8 text' }] });
});

test('a body may be 16 KB and no more', async () => {
  expect((await deposit('{"amountCents": 1}'.padEnd(16_384))).status).toBe(200);
  expect((await deposit('{"amountCents": 1}'.padEnd(16_385))).body).toMatchObject({ status: 413, code: 'too_large' });
});

test('a request logs one line, with no token, secret or seed in it', async () => {
  house.logs.length = 0;
  const { events, receipt } = await ann.spin({ id: 'me', game: 'classic' }, { key: 'logged' });
  await ann.spin({ id: 'me', game: 'classic' }, { key: 'logged' });
  const rotated = await ann.rotateSeed({ id: 'me' });
  await deposit('{');
  const spun = { route: 'POST /v1/players/{id}/spins', status: 200, subject: 'ann', version: receipt.version };
  expect(house.logs).toMatchObject([
    { ...spun, game: 'classic', stakeCents: 100, winCents: events[0].winCents },
    { ...spun, replayed: true },
    { status: 200 },
    { status: 400, code: 'invalid_request', level: 'info' },
  ]);
  expect(house.logs[1]).not.toHaveProperty('game');
  for (const secret of ['eyJ', JSON.parse(SECRET).current, rotated.events[0].revealedServerSeed]) {
    expect(JSON.stringify(house.logs)).not.toContain(secret);
  }
});

test('a function that is about to time out answers 503 and logs it', async () => {
  const { settings, wire } = house.connect();
  wire.around = () => new Promise(() => {});
  const event = { routeKey: 'GET /v1/games', headers: {}, requestContext: {} };
  const { statusCode } = await createApiHandler(settings)(event, { getRemainingTimeInMillis: () => 260 });
  expect([statusCode, house.logs.at(-1).error.name]).toEqual([503, 'TimeoutError']);
});
