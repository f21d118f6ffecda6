import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { expectSound } from './audit.ts';
import { dial, flood, hangUp, requestHead, wholeRequest } from './rude-clients.ts';
import { dataFolder } from './serve-process.ts';

const folder = dataFolder();
let house;
let id;
let stalled;

beforeAll(async () => {
  house = await folder.serve();
  id = (await house.manager.addWalkIn({ name: 'Polite' })).player.id;
  // Begun now, so that the other tests run during the ten seconds that it is given.
  stalled = await dial(house);
  await stalled.write('POST /v1/players HTTP/1.1\r\nHost: 127.0.0.1\r\n');
});
afterAll(folder.discard);

afterEach(async () => {
  expect((await house.manager.spin({ id, game: 'classic' })).events[0].type).toBe('Spun');
  expect(house.output()).not.toMatch(/error/i);
});

const versionNow = async () => (await house.manager.getPlayer({ id })).version;
const deposit = (key) =>
  wholeRequest(house, `/players/${id}/deposits`, { amountCents: 1 }, [`Idempotency-Key: ${key}`]);

test.each(['destroy', 'resetAndDestroy', 'end'])('a request that is cut off by %s does nothing', async (how) => {
  const [before, request] = [await versionNow(), deposit('cut')];
  for (const length of [1, 20, 200, request.indexOf('{'), request.length - 5, request.length - 1]) {
    await hangUp(house, request.slice(0, length), how);
  }
  expect(await versionNow()).toBe(before);
});

test('a body that reads as JSON but is shorter than announced does nothing', async () => {
  const before = await versionNow();
  await hangUp(house, `${requestHead(house, `/players/${id}/cash-outs`, ['Content-Length: 50'])}{}`, 'end');
  expect(await versionNow()).toBe(before);
});

test('a client that leaves before its answer, and asks again, is served once', async () => {
  const before = await versionNow();
  for (let number = 0; number < 10; number++) {
    await hangUp(house, deposit(`gone-${number}`), number % 2 ? 'destroy' : 'resetAndDestroy');
    await house.manager.addMoney({ id, amountCents: 1 }, { key: `gone-${number}` });
  }
  expect(await versionNow()).toBe(before + 10);
});

test('clients that send a little at a time hold nobody up, and are answered in the end', async () => {
  const slow = await Promise.all(Array.from({ length: 50 }, () => dial(house)));
  const request = deposit('slow');
  await Promise.all(slow.map(({ write }) => write(request.slice(0, request.indexOf('{')))));
  for (const character of request.slice(request.indexOf('{'))) {
    expect(await house.manager.getHealth()).toEqual({ status: 'ok' });
    await Promise.all(slow.map(({ write }) => write(character)));
  }
  for (const { heard } of slow) expect(await heard).toMatch(/^HTTP\/1.1 200/);
});

test.each([false, true])('100 MB is refused as too large (chunked: %s)', async (isChunked) => {
  expect(await flood(house, { isChunked })).toMatch(/^HTTP\/1.1 413[\s\S]*"too_large"/);
});

test.each([
  ['what is not HTTP', '\x16\x03\x01 hello\r\n\r\n', 400],
  ['an endless header', `GET /v1/health HTTP/1.1\r\nX: ${'x'.repeat(20_000)}`, 431],
])('%s is refused', async (_, text, status) => {
  const { write, heard } = await dial(house);
  await write(text);
  expect(await heard).toMatch(`HTTP/1.1 ${status}`);
});

test('a client that stalls is dropped, and after all this the history is sound', async () => {
  expect(await stalled.heard).toMatch('HTTP/1.1 408');
  await expectSound(house.manager, []);
});
