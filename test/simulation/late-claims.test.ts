// Races on the roster, staged call by call on dynalite. A seed stands for its
// race only until the order of the calls changes; these stand for good.
import { PutItemCommand } from '@aws-sdk/client-dynamodb';
import { expect, test } from 'vitest';
import { verify } from '../../domain/audit/verify.ts';
import { fileOf, testHouse } from '../support/house.ts';

const isRosterPut = (call) => call.operation === 'PutItem' && call.TableName === 'roster';
const roster = async ({ manager }) => (await manager.listPlayers()).items.map(({ name }) => name);

/** Notes each write to the roster, so that a copy of it can arrive late. */
function watchRoster(house) {
  const writes = [];
  return {
    note: ({ operation: _, ...input }) => writes.push(input),
    async deliverLate() {
      for (const write of writes) {
        await house.dynamo.sdk.send(new PutItemCommand(write)).catch((error) => {
          if (error.name !== 'ConditionalCheckFailedException') throw error;
        });
      }
    },
  };
}

test('a claim that arrives after its refusal and a removal adds its player once, and doubles no name', async () => {
  const house = await testHouse();
  const other = (await house.instance()).manager;
  const network = watchRoster(house);
  let rival;
  house.wire.around = async (call, send) => {
    if (isRosterPut(call) && !rival) {
      network.note(call);
      rival = (await other.addWalkIn({ name: 'ANN' })).player;
    }
    return send();
  };
  await expect(house.manager.addWalkIn({ name: 'Ann' }, { key: 'k' })).rejects.toMatchObject({ code: 'name_taken' });
  await other.removePlayer({ id: rival.id });
  await network.deliverLate();

  await expect(other.addWalkIn({ name: 'ann' })).rejects.toMatchObject({ code: 'name_taken' });
  expect((await other.addWalkIn({ name: 'Ann' }, { key: 'k' })).receipt.version).toBe(1);
  expect(await roster(house)).toEqual(['Ann']);
  expect(await verify(fileOf(await house.exported()))).toMatchObject({ ok: true, streams: 2 });
});

test.each([
  ['reconciling', (manager) => manager.reconcile(), []],
  ['the removal sent again', (manager, id) => manager.removePlayer({ id }, { key: 'gone' }), []],
  ['a new player of that name', (manager) => manager.addWalkIn({ name: 'ANN' }), ['ANN']],
])('a removed player whom late writes put back on the list is cleared by %s', async (_, cure, names) => {
  const house = await testHouse();
  const network = watchRoster(house);
  house.wire.around = (call, send) => {
    if (isRosterPut(call)) network.note(call);
    return send();
  };
  const { id } = (await house.manager.addWalkIn({ name: 'Ann' })).player;
  await house.manager.removePlayer({ id }, { key: 'gone' });
  await network.deliverLate();
  expect(await roster(house)).toEqual(['Ann']);

  await cure(house.manager, id);
  expect(await roster(house)).toEqual(names);
});

test('an addition without a key hears that it landed, though the name changed hands before its claim was resent', async () => {
  const house = await testHouse();
  const other = house.as('max', 'manager');
  let added;
  house.wire.around = async (call, send) => {
    if (isRosterPut(call) && call.Item.request?.M.origin.S === 'minted') {
      await send();
      await expect(other.addWalkIn({ name: 'Ann' })).rejects.toMatchObject({ code: 'name_taken' });
      [added] = (await other.listPlayers()).items;
      await other.removePlayer({ id: added.id });
      await other.addWalkIn({ name: 'ANN' });
    }
    return send();
  };
  const answer = await house.manager.send('POST', '/players', { name: 'Ann' });
  expect(answer).toMatchObject({ status: 201, body: { player: { id: added.id, version: 1 } } });
});
