import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { fuzzedHouse } from './fuzzed-house.ts';
import { awkwardText, damaged, mutated, runs } from './mutations.ts';

const decoded = (cursor) => JSON.parse(Buffer.from(cursor, 'base64url').toString());
const encoded = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');

const ANN = { subject: 'ann', roles: [] };

let house;
let ann;
let bob;
/** Each list, with a cursor that it gave. */
const lists = [];

async function enrolAndPlay(subject, name) {
  const client = house.as(subject);
  const { player } = await client.enrol({ name });
  for (let turns = 0; turns < 3; turns++) {
    await client.startTurn({ id: 'me', games: 1 });
    await client.spin({ id: 'me', game: 'prize' });
  }
  return player;
}

beforeAll(async () => {
  house = await fuzzedHouse();
  [ann, bob] = [await enrolAndPlay('ann', 'Ann'), await enrolAndPlay('bob', 'Bob')];
  await house.manager.addWalkIn({ name: 'Anna' });
  await house.booked();
  for (const [name, input] of [
    ['listPlayers', { prefix: 'an', limit: 1 }],
    ['listStreams', { limit: 1 }],
    ['reconcile', {}],
    ...[ann, bob].flatMap(({ id, stream }) => [
      ['listTurns', { id, limit: 1 }],
      ['listCommits', { stream, limit: 1 }],
    ]),
  ]) {
    lists.push({ name, input, cursor: (await house.ask(name, input)).body.nextCursor });
  }
});
afterAll(() => house.stop());

test('a cursor works on the list that gave it, and on no other', async () => {
  for (const list of lists) {
    for (const { cursor } of lists) {
      const { status } = await house.ask(list.name, { ...list.input, cursor });
      expect(status, `${list.name} with ${decoded(cursor)[0]}`).toBe(cursor === list.cursor ? 200 : 400);
    }
  }
});

test('a damaged or made-up cursor gives a page or a 400', async () => {
  const place = { stream: ann.stream, version: 1 };
  const laterPhases = ['names', 'players', 'bookings'].map((phase) => {
    const cursor = encoded(['reconciliation', { phase, after: phase === 'names' ? 'ann' : place }]);
    return { name: 'reconcile', input: {}, cursor };
  });
  for (const { name, input, cursor } of [...lists.slice(0, 5), ...laterPhases]) {
    const cursors = fc.oneof(
      { arbitrary: mutated(decoded(cursor)).map(encoded), weight: 4 },
      damaged(Buffer.from(cursor)).map(String),
      awkwardText,
    );
    await fc.assert(
      fc.asyncProperty(cursors, async (forged) => {
        expect([200, 400]).toContain((await house.ask(name, { ...input, cursor: forged })).status);
      }),
      runs(120),
    );
  }
});

test("no cursor shows Ann anything of Bob's, even one of his made to look like hers", async () => {
  const [annTurns, annCommits, bobTurns, bobCommits] = lists.slice(3);
  const ownTurns = (await house.manager.listTurns({ id: ann.id })).items;
  for (const [own, other] of [
    [annTurns, bobTurns],
    [annCommits, bobCommits],
  ]) {
    const relabelled = [decoded(own.cursor)[0], decoded(other.cursor)[1]];
    const aimed = [relabelled, [relabelled[0], { ...relabelled[1], stream: bob.stream, id: bob.id }]];
    await fc.assert(
      fc.asyncProperty(fc.oneof(fc.constantFrom(...aimed), mutated(relabelled)).map(encoded), async (cursor) => {
        const { body } = await house.ask(own.name, { ...own.input, cursor }, { caller: ANN });
        for (const item of body.items ?? []) {
          if (own === annTurns) expect(ownTurns).toContainEqual(item);
          else expect(item.stream).toBe(ann.stream);
        }
        expect((await house.ask(other.name, { ...other.input, cursor }, { caller: ANN })).status).toBe(403);
      }),
      runs(100),
    );
  }
});
