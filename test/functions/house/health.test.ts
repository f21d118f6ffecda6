import { expect, test } from 'vitest';
import { SECRET, testHouse } from '../../support/house.ts';

const OTHER_KEY = 'the secret of another house, long enough';
const OTHER_SECRET = JSON.stringify({ current: OTHER_KEY });
const OK = { status: 'ok' };
const unhealthy = (why) => ({ status: 503, code: 'try_again', message: expect.stringMatching(why) });

/** Counts the reads of the house's secret, which `give` stands in for. */
function replaceSecret(house, give) {
  const reads = { count: 0 };
  Object.defineProperty(house.secret, 'text', {
    get() {
      reads.count++;
      return give();
    },
  });
  return reads;
}

function denied() {
  throw new Error('AccessDeniedException');
}

test.each([
  ['cannot be read', denied, /missing or cannot be read/],
  ['is not JSON', () => OTHER_KEY, /must be a JSON object/],
  ["is another house's", () => OTHER_SECRET, /another house's/],
])('it fails while the secret %s, on an instance that had the right one, and then recovers', async (_, give, why) => {
  const house = await testHouse();
  await house.manager.addWalkIn({ name: 'Ann' });
  replaceSecret(house, give);
  await expect(house.manager.getHealth()).rejects.toMatchObject(unhealthy(why));
  replaceSecret(house, () => SECRET);
  house.clock.offsetMs += 10_000;
  expect(await house.manager.getHealth()).toEqual(OK);
});

test.each(['roster', 'log'])('it fails while the %s table does not answer', async (table) => {
  const house = await testHouse();
  await house.manager.addWalkIn({ name: 'Ann' });
  house.wire.around = (call, send) => (call.TableName === table ? Promise.reject(new Error('No such table')) : send());
  await expect(house.manager.getHealth()).rejects.toMatchObject({ status: 503 });
});

test('stranded players do not make it fail while another can spin, and removed ones do not count', async () => {
  const house = await testHouse();
  const health = async () => (await house.instance()).manager.getHealth();
  const { player: gone } = await house.manager.addWalkIn({ name: 'Gone' });
  await house.manager.removePlayer({ id: gone.id });
  house.secret.text = OTHER_SECRET;
  expect(await health()).toEqual(OK);

  // Enough to fill the first page of the roster.
  const { manager } = await house.instance();
  for (const name of 'ABCDEFGHIJK') await manager.addWalkIn({ name });
  house.secret.text = SECRET;
  await expect(health()).rejects.toMatchObject(unhealthy(/another house's/));
  await house.manager.addWalkIn({ name: 'Zoe' });
  expect(await health()).toEqual(OK);
});

test('one player whose snapshot cannot be read does not make it fail', async () => {
  const house = await testHouse();
  const { id } = (await house.manager.addWalkIn({ name: 'Ann' })).player;
  await house.manager.addWalkIn({ name: 'Bo' });
  await house.storage.log.put({ ...house.items[0], snapshot: Uint8Array.of(0xc1) });
  const { manager } = await house.instance();
  await expect(manager.getPlayer({ id })).rejects.toMatchObject({ status: 503 });
  expect(await manager.getHealth()).toEqual(OK);
});

test.each([
  [200, SECRET],
  [503, OTHER_SECRET],
])('an answer of %i costs one check every ten seconds, however many ask', async (status, secret) => {
  const house = await testHouse();
  await house.manager.addWalkIn({ name: 'Ann' });
  house.clock.frozenAt = '2030-01-01T00:00:00Z';
  house.wire.calls.length = 0;
  const reads = replaceSecret(house, () => secret);
  async function costAt(offsetMs) {
    house.clock.offsetMs = offsetMs;
    const answers = await Promise.all(Array.from({ length: 10 }, () => house.manager.send('GET', '/health')));
    expect(answers.map((answer) => answer.status)).toEqual(Array(10).fill(status));
    return { secret: reads.count, tables: house.wire.calls.length };
  }
  expect(await costAt(0)).toEqual({ secret: 1, tables: 2 });
  expect(await costAt(9999)).toEqual({ secret: 1, tables: 2 });
  expect(await costAt(10_000)).toEqual({ secret: 2, tables: 4 });
});
