import { expect, test } from 'vitest';
import { everyItem } from '../../../api/client/client.ts';
import { nameSearch } from '../../../domain/name-search.ts';
import { foldName } from '../../../domain/names.ts';
import { collect, testHouse } from '../../support/house.ts';

const NAMES = [
  'Zoë',
  'Chen Wei',
  'İpek',
  'Işık',
  "Anne-Marie O'Hara",
  'Łukasz Sørensen',
  'lucky_777',
  '김민수',
  'Weiß',
];

test.each([
  ['zoe', ['Zoë']],
  ['WEI', ['Chen Wei', 'Weiß']],
  ['ip', ['İpek']],
  ['isi', ['Işık']],
  ['wei ch', ['Chen Wei']],
  ['marie', ["Anne-Marie O'Hara"]],
  ['o’ha', ["Anne-Marie O'Hara"]],
  ['hara', ["Anne-Marie O'Hara"]],
  ['luk sor', ['Łukasz Sørensen']],
  ['777', ['lucky_777']],
  ['김', ['김민수']],
  ['oe', []],
  ['?', []],
  [' ', NAMES],
])('%j finds %j', (typed, found) => {
  expect(NAMES.filter((name) => nameSearch(typed)(foldName(name)))).toEqual(found);
});

test('a search pages through the roster, and removed players have a list of their own', async () => {
  const { manager } = await testHouse();
  const ids = [];
  for (const name of ['Al Wei', 'Bo', 'Chen Wei', 'Wei', 'Zoë'])
    ids.push((await manager.addWalkIn({ name })).player.id);
  await manager.removePlayer({ id: ids[4] });
  const again = (await manager.addWalkIn({ name: 'ZOË' })).player.id;
  await manager.removePlayer({ id: again });

  const list = (query) =>
    collect(everyItem((cursor) => manager.listPlayers({ ...(!cursor && query), cursor, limit: 1 })));
  expect((await list({ search: 'wei' })).map(({ name }) => name)).toEqual(['Al Wei', 'Chen Wei', 'Wei']);
  expect(await list({ search: 'zoe' })).toEqual([]);
  expect((await list({ search: 'zoe', removed: true })).map(({ id }) => id).sort()).toEqual([ids[4], again].sort());
  expect(await list({ search: 'w', removed: true })).toEqual([]);

  const { nextCursor: cursor } = await manager.listPlayers({ search: 'wei', limit: 1 });
  // An address ends up in logs, and a search may be a person's name.
  for (const part of cursor.split('.')) expect(Buffer.from(part, 'base64url').toString('latin1')).not.toMatch(/wei"/);
  await expect(manager.rebuild({ cursor })).rejects.toMatchObject({ status: 400 });
  await expect(manager.listPlayers({ search: 'bo', cursor })).rejects.toMatchObject({ status: 400 });
  await expect(manager.listPlayers({ removed: 'yes' })).rejects.toThrow('removed must be true or false');
});

test('a reference is found whole, without its marks, or by its number', async () => {
  const { manager } = await testHouse();
  const refs = ['B-1042', 'b1042', 'C 01042/x', 'B-10420', 'ann@acme'];
  for (const [number, ref] of refs.entries()) {
    const { player } = await manager.addWalkIn({ name: `Guest ${'vwxyz'[number]}` });
    await manager.setProfile({ id: player.id, displayName: 'Guest', ref });
  }
  const found = async (search) => (await manager.listPlayers({ search })).items.map(({ profile }) => profile.ref);
  expect(await found('1042')).toEqual(refs.slice(0, 3));
  for (const typed of ['B1042', 'b-1042', 'B 1042']) expect(await found(typed)).toEqual(refs.slice(0, 2));
  expect(await found('ANN@acme')).toEqual(['ann@acme']);
  for (const typed of ['104', 'B', 'acme', '-']) expect(await found(typed)).toEqual([]);
});
