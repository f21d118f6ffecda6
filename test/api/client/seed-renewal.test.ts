import { expect, test } from 'vitest';
import { chooseOwnSeed, createClient } from '../../../api/client/client.ts';
import { revealSeeds } from '../../../api/client/export.ts';
import { wasSeedRenewed } from '../../../api/client/seed-renewal.ts';
import { verify } from '../../../domain/audit/verify.ts';
import { fileOf, testHouse } from '../../support/house.ts';
import { alterItem } from '../../support/tampering.ts';

const classic = { id: 'me', game: 'classic' };
const isRotation = (url) => url.endsWith('/seed-rotations');

/** Ann has her own seed and one spin. `open` gives another client of hers, whose requests go through its `line`. */
async function annPlaying() {
  const house = await testHouse();
  const token = await house.token('ann');
  function open(options = {}) {
    const line = { sent: [], send: fetch };
    function send(url, request) {
      line.sent.push(url.split('/').at(-1));
      return line.send(url, request);
    }
    return { ...createClient({ url: house.url, token, attempts: 1, fetch: send, ...options }), line };
  }
  const ann = open();
  const { id, stream } = (await ann.enrol({ name: 'Ann' })).player;
  await chooseOwnSeed(ann, id);
  await ann.spin(classic);
  ann.line.sent.length = 0;
  const count = async (type) => (await house.commits(stream)).filter(({ events }) => events[0].type === type).length;
  return {
    house,
    id,
    ann,
    open,
    count,
    reveal: () => revealSeeds(house.as('mia', 'manager'), { player: id, unused: true }),
    steerableDraws: async () => (await verify(fileOf(await house.exported({ player: id })))).steerableDraws,
  };
}

/** Like a house that does not honour the header. */
function withoutHeader(url, request) {
  const headers = new Headers(request.headers);
  headers.delete('accepted-seed');
  return fetch(url, { ...request, headers });
}

test.each([1, 2])('%i rotations between two spins bring one new client seed, which is told once', async (times) => {
  const { ann, reveal, count, steerableDraws } = await annPlaying();
  for (let done = 0; done < times; done++) await reveal();
  const answers = [await ann.spin(classic), await ann.spin(classic)];
  expect(answers.map(wasSeedRenewed)).toEqual([true, false]);
  expect(ann.line.sent).toEqual(['spins', 'me', 'seed-rotations', 'spins', 'spins']);
  expect([await steerableDraws(), await count('Spun')]).toEqual([0, 3]);
});

test('a new client renews a seed that was kept at any point of the history, and no other', async () => {
  const { ann, open, reveal } = await annPlaying();
  const careless = open({ seedRenewal: 'never' });
  for (let spins = 0; spins < 5; spins++) {
    for (const isKept of [true, false]) {
      await (isKept ? reveal() : chooseOwnSeed(ann, 'me'));
      for (let spun = 0; spun < spins; spun++) await careless.spin(classic);
      const fresh = open();
      expect(wasSeedRenewed(await fresh.spin(classic))).toBe(isKept);
      expect(fresh.line.sent).toHaveLength(isKept ? 4 : 1);
    }
  }
});

test('the house searches the history once for a seed, and not at all for a client that knows it', async () => {
  const { house, ann, open } = await annPlaying();
  async function searches(client) {
    house.wire.calls.length = 0;
    await client.spin(classic);
    return house.wire.calls.some(
      ({ operation, Key }) => operation === 'GetItem' && Key.stream?.S.startsWith('player-'),
    );
  }
  expect([await searches(ann), await searches(open()), await searches(open())]).toEqual([false, true, false]);
});

test('a damaged commit that the search meets brings a new seed, and does not stop play', async () => {
  const { house, id, open } = await annPlaying();
  await alterItem(house, `player-${id}`, 1, () => ({ hash: '0'.repeat(64) }));
  expect(wasSeedRenewed(await open().spin(classic))).toBe(true);
});

test('two clients that meet one reveal at once, with spins side by side, settle on one seed', async () => {
  const { id, ann, open, reveal, count, steerableDraws } = await annPlaying();
  const other = open();
  await other.getPlayer({ id });
  await reveal();
  await Promise.all([ann, other].flatMap((client) => Array.from({ length: 6 }, () => client.spin(classic))));
  const rotations = await count('SeedRotated');
  expect(rotations).toBeLessThanOrEqual(2 + 3);
  for (const client of [ann, other, ann, other]) await client.spin(classic);
  expect([await count('SeedRotated'), await count('Spun'), await steerableDraws()]).toEqual([rotations, 17, 0]);
});

test('a house that plays on regardless gets no spin once the client has seen the change, and one if not', async () => {
  const { id, ann, reveal, steerableDraws } = await annPlaying();
  ann.line.send = withoutHeader;
  await reveal();
  await ann.getPlayer({ id });
  await ann.spin(classic);
  expect(await steerableDraws()).toBe(0);
  await reveal();
  for (let spins = 0; spins < 3; spins++) await ann.spin(classic);
  expect(await steerableDraws()).toBe(1);
});

test('a house that slips in a rotation after it has seen each new client seed gets no spin', async () => {
  const { ann, reveal, count } = await annPlaying();
  await reveal();
  ann.line.send = async (url, request) => {
    if (isRotation(url)) await reveal();
    return fetch(url, request);
  };
  await expect(ann.spin(classic)).rejects.toMatchObject({ code: 'steerable_seed', outcomeUnknown: false });
  expect(await count('Spun')).toBe(1);
  ann.line.send = withoutHeader;
  expect(wasSeedRenewed(await ann.spin(classic))).toBe(true);
});

test('a spin that is sent again after a reveal gets its first answer, from any client', async () => {
  const { id, ann, open, reveal, count } = await annPlaying();
  const first = await ann.spin(classic, { key: 'once' });
  await reveal();
  expect(await open().spin(classic, { key: 'once' })).toEqual(first);
  await ann.getPlayer({ id });
  expect(await ann.spin(classic, { key: 'once' })).toEqual(first);
  expect(await count('Spun')).toBe(2);
});

test("when a renewal's answer is lost, the error has the spin's key, and that spins once", async () => {
  const { ann, reveal, count, steerableDraws } = await annPlaying();
  await reveal();
  ann.line.send = async (url, request) => {
    const response = await fetch(url, request);
    return isRotation(url) ? Promise.reject(new TypeError('fetch failed')) : response;
  };
  await expect(ann.spin(classic, { key: 'once' })).rejects.toMatchObject({ outcomeUnknown: true, key: 'once' });
  await ann.spin(classic, { key: 'once' });
  expect([await count('SeedRotated'), await count('Spun'), await steerableDraws()]).toEqual([3, 2, 0]);
});

test.each([
  [undefined, 'lucky'],
  ['never', 'lucky'],
  ['always', expect.stringMatching(/^[0-9a-f]{32}$/)],
])('with seedRenewal %s, a fixed client seed becomes %s after a reveal', async (seedRenewal, clientSeed) => {
  const { id, open, reveal } = await annPlaying();
  const ann = open({ seedRenewal });
  await ann.rotateSeed({ id, clientSeed: 'lucky' });
  expect((await ann.spin(classic)).player.fairness.clientSeed).toBe('lucky');
  await reveal();
  await ann.getPlayer({ id });
  expect((await ann.spin(classic)).player.fairness).toMatchObject({ clientSeed });
});

test('a client that keeps its own client seed on purpose plays on with it', async () => {
  const { id, ann } = await annPlaying();
  const { fairness } = (await ann.rotateSeed({ id })).player;
  expect((await ann.spin(classic)).player.fairness).toEqual({ ...fairness, nonce: 1 });
});

test('a forced draw waits for the spin that is played', async () => {
  const { house, ann, reveal } = await annPlaying();
  await reveal();
  house.forceNextDraw(Array(9).fill(3));
  expect((await ann.spin(classic)).events[0].reels.flat()).toEqual(Array(9).fill(3));
});

test('a caller who may not spin is refused as ever, and rotates nothing', async () => {
  const { house, id, ann, reveal, count } = await annPlaying();
  await house.manager.getPlayer({ id });
  await reveal();
  await house.manager.getPlayer({ id });
  await expect(house.manager.spin({ ...classic, id })).rejects.toMatchObject({ code: 'forbidden' });
  await house.manager.removePlayer({ id });
  await ann.getPlayer({ id });
  await expect(ann.spin(classic)).rejects.toMatchObject({ code: 'player_removed' });
  expect(await count('SeedRotated')).toBe(3);
});

test('a client that knew a later version than a restored house has renews once', async () => {
  const [before, restored] = [await annPlaying(), await annPlaying()];
  const { ann } = before;
  for (let spins = 0; spins < 9; spins++) await ann.spin(classic);
  for (const _ of [1, 2]) await restored.reveal();
  ann.line.send = (url, request) => fetch(url.replace(before.house.url, restored.house.url), request);
  const answers = [await ann.spin(classic), await ann.spin(classic)];
  expect([...answers.map(wasSeedRenewed), await restored.steerableDraws()]).toEqual([true, false, 0]);
});
