import { describe, expect, test } from 'vitest';
import { everyItem } from '../../../api/client/client.ts';
import { collect, failWhen, reconcile, testHouse } from '../../support/house.ts';

const names = async (house, query = {}) =>
  (await collect(everyItem((cursor) => house.manager.listPlayers({ limit: 2, ...query, cursor })))).map(
    ({ name }) => name,
  );
const taken = { status: 409, code: 'name_taken' };
const isLogWrite = (call) => call.operation === 'PutItem' && call.TableName === 'log';
const row = (foldedName) => ({ TableName: 'roster', Key: { roster: 'names', foldedName } });

test('an account enrols once, and is told its player', async () => {
  const house = await testHouse();
  const ann = house.as('ann');
  expect(await ann.getMe()).toEqual({ subject: 'ann', roles: [], playerId: null });
  const { status, body } = await ann.send('POST', '/players/me', { name: ' Ann ' });
  expect([status, body.player.name, body.player.kind]).toEqual([201, 'Ann', 'account']);
  expect((await ann.getMe()).playerId).toBe(body.player.id);
  await expect(ann.enrol({ name: 'Other' })).rejects.toMatchObject({ code: 'already_enrolled' });
  expect((await house.manager.addWalkIn({ name: 'Other' })).player.kind).toBe('walk-in');
});

test('lists by name whatever the case, and searches by prefix in any script', async () => {
  const house = await testHouse();
  for (const name of ['bo', 'Анна', 'Anna', '李小龍', 'Ann', 'Cy', 'ANNE', "O'Neil"])
    await house.manager.addWalkIn({ name });
  expect(await names(house)).toEqual(['Ann', 'Anna', 'ANNE', 'bo', 'Cy', "O'Neil", 'Анна', '李小龍']);
  expect(await names(house, { prefix: 'aNN' })).toEqual(['Ann', 'Anna', 'ANNE']);
  const found = await Promise.all(
    ['ан', '李', 'o’', 'z', '\uFDFA'.repeat(200)].map((prefix) => names(house, { prefix })),
  );
  expect(found).toEqual([['Анна'], ['李小龍'], ["O'Neil"], [], []]);
});

test('of many simultaneous additions of one name exactly one wins', async () => {
  const house = await testHouse();
  const spellings = ['Shared', 'shared', 'SHARED\u200B', 'Ｓhared'];
  const answers = await Promise.all(
    Array.from({ length: 20 }, (_, n) =>
      house.as(`s${n}`, 'attendant').send('POST', n % 2 ? '/players' : '/players/me', { name: spellings[n % 4] }),
    ),
  );
  expect(answers.map(({ body }) => body.code ?? 'added').sort()).toEqual(['added', ...Array(19).fill('name_taken')]);
  expect(house.items).toHaveLength(1);
  expect(await names(house)).toHaveLength(1);
});

test('an account that enrols under several names at once keeps one, and blocks no other', async () => {
  const house = await testHouse();
  const tried = ['Ann', 'Bo', 'Cy', 'Di'];
  const answers = await Promise.all(tried.map((name) => house.as('ann').send('POST', '/players/me', { name })));
  expect(answers.map(({ status }) => status).sort()).toEqual([201, 409, 409, 409]);
  for (const name of tried.filter((_, index) => answers[index].status === 409)) await house.manager.addWalkIn({ name });
  expect(await names(house)).toEqual(tried);
});

test("an addition's key belongs to its caller", async () => {
  const house = await testHouse();
  const add = (who, name) => house.as(who, 'attendant').send('POST', '/players', { name }, { 'idempotency-key': 'k' });
  const first = await add('al', 'Ann');
  expect(await add('al', 'Ann')).toMatchObject({ status: 201, text: first.text });
  expect((await add('al', 'Bo')).status).toBe(422);
  expect((await add('bea', 'Bo')).status).toBe(201);
});

describe('after a crash between claim and commit', () => {
  async function crashed() {
    const house = await testHouse();
    await failWhen(house.wire, isLogWrite, () => house.as('ann').enrol({ name: 'Ann' }, { key: 'k' }));
    expect(await names(house)).toEqual([]);
    return house;
  }

  test('the owner tries again and gets the name, with or without the key', async () => {
    for (const options of [{ key: 'k' }, {}]) {
      const house = await crashed();
      await house.as('ann').enrol({ name: 'Ann' }, options);
      expect(await names(house)).toEqual(['Ann']);
    }
  });

  test("a rival finishes the claim in the owner's name, and never takes it", async () => {
    const house = await crashed();
    await expect(house.as('bo').enrol({ name: 'ann' })).rejects.toMatchObject(taken);
    expect(await names(house)).toEqual(['Ann']);
    const { player } = await house.as('ann').enrol({ name: 'Ann' }, { key: 'k' });
    expect(await house.commits(player.stream)).toMatchObject([{ actor: 'ann', key: 'k' }]);
  });

  test('the name is free once the owner takes another', async () => {
    const house = await crashed();
    await house.as('ann').enrol({ name: 'Annie' });
    expect(await names(house)).toEqual(['Annie']);
    await house.as('bo').enrol({ name: 'Ann' });
    expect(await names(house)).toEqual(['Ann', 'Annie']);
  });
});

describe('removal', () => {
  test('shows at once, keeps the player readable, frees the name and is final', async () => {
    const house = await testHouse();
    const ann = house.as('ann');
    const { id } = (await ann.enrol({ name: 'Ann' })).player;
    await house.manager.removePlayer({ id }, { key: 'k' });
    expect(await names(house)).toEqual([]);
    expect((await ann.getPlayer({ id: 'me' })).removed).toBe(true);
    await expect(ann.enrol({ name: 'Again' })).rejects.toMatchObject({ code: 'player_removed' });

    expect((await house.manager.addWalkIn({ name: 'ann' })).player.id).not.toBe(id);
    await house.manager.removePlayer({ id }, { key: 'k' });
    expect(await names(house)).toEqual(['ann']);
  });

  test.each([
    ['a replay', ({ manager }, id) => manager.removePlayer({ id }, { key: 'k' }), []],
    ['the next to want it', ({ manager }) => manager.addWalkIn({ name: 'ANN' }), ['ANN']],
    ['reconciling', reconcile, []],
  ])('that died before releasing the name has it released by %s', async (_, repair, left) => {
    const house = await testHouse();
    const { id } = (await house.manager.addWalkIn({ name: 'Ann' })).player;
    await failWhen(
      house.wire,
      (call) => call.operation === 'DeleteItem',
      () => house.manager.removePlayer({ id }, { key: 'k' }),
    );
    await repair(house, id);
    expect(await names(house)).toEqual(left);
  });
});

describe('reconciling', () => {
  test('repairs a damaged roster of several steps, and then finds nothing', async () => {
    const house = await testHouse();
    const all = Array.from({ length: 60 }, (_, n) => `P${n + 10}`);
    for (const name of all) await house.manager.addWalkIn({ name });
    const stored = async (name) => (await house.db.get(row(name))).Item;
    const put = (Item) => house.db.put({ TableName: 'roster', Item });
    await house.db.delete(row('p10'));
    await put({ ...(await stored('p11')), name: 'Wrong' });
    await put({ ...(await stored('p12')), id: (await stored('p13')).id });
    await put({ ...(await stored('p69')), foldedName: 'zed', name: 'Zed', id: `w${'0'.repeat(24)}` });

    expect(await reconcile(house)).toEqual({ repaired: 5, conflicts: [] });
    expect(await names(house, { limit: 1000 })).toEqual(all);
    expect(await reconcile(house)).toEqual({ repaired: 0, conflicts: [] });
    await expect(house.manager.addWalkIn({ name: 'p10' })).rejects.toMatchObject(taken);
  });

  test('reports a name that was given out again while its row was lost', async () => {
    const house = await testHouse();
    const { id } = (await house.manager.addWalkIn({ name: 'Ann' })).player;
    await house.db.delete(row('ann'));
    await house.manager.addWalkIn({ name: 'Ann' });
    expect((await reconcile(house)).conflicts).toEqual([expect.stringContaining(id)]);
  });
});
