import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checkViews } from '../../api/client/check-views.ts';
import { revealSeeds } from '../../api/client/export.ts';
import { REPLAYED_HEADER } from '../../api/headers.ts';
import { verify } from '../../domain/audit/verify.ts';
import { COMMIT_FORMATS } from '../../domain/core/commit.ts';
import { sha256Hex } from '../../domain/core/hash.ts';
import { AnyEvent } from '../../domain/events.ts';
import { madeUpName } from '../../domain/profiles.ts';
import { accountPlayerId } from '../../domain/streams.ts';
import { fileOf, rebuild, reconcile, testHouse, winPrize } from '../support/house.ts';
import { DICE, DICE_HOUSE } from '../support/studio.ts';
import { fieldsLackingIn } from './event-fields.ts';
import { fixtureUrl, loadTables, readFixture } from './table-dump.ts';

/** A fixture stands for houses that exist, so it is never edited. A new format adds a folder and a line here. */
const FIXTURES = {
  'format-1': '6366cf4cc8243610530e741429573a6df202353ab274547a46d08e379c6d4383',
  'format-2': 'e73322a5b6c1b400a44104da59c1e63b387239c5e301bf08e284f6a233207f33',
  'format-3': '611b2e8be09d66205ddd5a7dcb93273d6b3c25e2ef30cfdc45876acd29299bb8',
};

const linesOf = (text) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

async function restoredHouse(name) {
  const house = await testHouse({ definition: name === 'format-3' ? DICE_HOUSE : undefined });
  await loadTables(house, readFixture(`${name}/tables.jsonl`));
  house.secret.text = readFixture(`${name}/house-secret.json`);
  return house;
}

function typesIn(schema) {
  return schema.options?.flatMap(typesIn) ?? schema.shape.type.options ?? [schema.shape.type.value];
}

const commitsIn = (name) => linesOf(readFixture(`${name}/export.jsonl`)).filter((line) => 'events' in line);
const eventsIn = (name) => commitsIn(name).flatMap(({ events }) => events);

test('the fixtures hold every format, and the newest has every type of event with every field', () => {
  const names = Object.keys(FIXTURES);
  expect(new Set(names.flatMap(commitsIn).map(({ format }) => format))).toEqual(new Set(COMMIT_FORMATS));
  const events = eventsIn(names.at(-1));
  expect(new Set(events.map(({ type }) => type))).toEqual(new Set(typesIn(AnyEvent)));
  expect(fieldsLackingIn(events)).toEqual([]);
  expect(fieldsLackingIn(eventsIn('format-2'))).toEqual(
    expect.arrayContaining(['Spun.buy', 'Spun.outcome', 'SlotPublished.definition.theme.jackpots[].coins']),
  );
});

test.each(['format-2', 'format-3'])(
  'the checkpoint of %s still pins its export, and the stored house still signs just the same',
  async (name) => {
    const house = await restoredHouse(name);
    const { origin, keys } = JSON.parse(readFixture(`${name}/keys.json`));
    const checkpoint = readFixture(`${name}/checkpoint.txt`);
    house.secret.text = JSON.stringify({ ...JSON.parse(house.secret.text), origin });
    expect([await house.manager.getKeys(), await house.manager.getCheckpoint()]).toEqual([
      { origin, keys },
      checkpoint,
    ]);
    const kept = { keys, checkpoints: [checkpoint], house: DICE_HOUSE };
    const verdict = await verify(fileOf(readFixture(`${name}/export.jsonl`)), kept);
    expect(verdict).toMatchObject({ ok: true, coverage: { afterCheckpoint: { commits: 0 } } });
  },
);

test("a stored house still knows its studio's game by its fingerprints, and plays it", async () => {
  const house = await restoredHouse('format-3');
  expect(await house.manager.getStatus()).not.toHaveProperty('problems');
  const { events } = await house.as('zoe').spin({ id: 'me', game: DICE, choice: { face: 6 } });
  expect(events).toMatchObject([{ game: DICE, stakeCents: 10 }]);
});

describe.each(Object.entries(FIXTURES))('a house stored as %s', (name, digest) => {
  const exported = readFixture(`${name}/export.jsonl`);

  test('is as it was made', () => {
    const files = readdirSync(fixtureUrl(name)).sort();
    expect(sha256Hex(files.map((file) => readFixture(`${name}/${file}`)).join(''))).toBe(digest);
  });

  test('has an export that verifies, and gives the same commits today', async () => {
    const verdict = await verify(fileOf(exported), { house: DICE_HOUSE });
    expect(verdict).toMatchObject({ ok: true, pendingBookings: 0 });
    expect(verdict.draws.proved).toBeGreaterThan(0);
    const today = await (await restoredHouse(name)).exported({ journal: true });
    expect(await verify(fileOf(today), { against: fileOf(exported), house: DICE_HOUSE })).toEqual({
      ...verdict,
      coverage: { ...verdict.coverage, earlierExport: { commits: verdict.commits } },
    });
  });

  test('answers its old queries, and replays its old keys, as it did then', async () => {
    const house = await restoredHouse(name);
    for (const { caller, method, path, body, key, status, answer } of linesOf(readFixture(`${name}/exchanges.jsonl`))) {
      const again = await house.as(...caller).send(method, path, body, { 'idempotency-key': key });
      expect(again, `${method} ${path}`).toMatchObject({ status, body: answer });
      expect(again.headers.has(REPLAYED_HEADER)).toBe(method !== 'GET');
    }
    expect(house.items).toEqual([]);
  });

  test('has snapshots and views that agree with its events', async () => {
    const house = await restoredHouse(name);
    await reconcile(house);
    expect(await rebuild(house, { check: true })).toMatchObject({ wrongSnapshots: [], faults: [] });
    expect((await checkViews(house.manager, DICE_HOUSE.views)).flatMap(({ wrongRows }) => wrongRows)).toEqual([]);
  });

  test('plays on, and the old history with the new proves every draw', async () => {
    const house = await restoredHouse(name);
    const [zoe, { manager }] = [house.as('zoe'), house];
    expect((await zoe.spin({ id: 'me', game: 'prize' })).events[1]).toMatchObject({ type: 'TurnFinished', games: 2 });
    expect((await zoe.spin({ id: 'me', game: 'bandit' })).events[0]).toMatchObject({
      rules: (await zoe.getGames()).revision,
      stakeCents: 250,
    });
    await zoe.cashOut({ id: 'me' });
    for (const taken of ["ZOË O'HARA", '美咲', 'halfway']) {
      await expect(manager.addWalkIn({ name: taken })).rejects.toMatchObject({ code: 'name_taken' });
    }
    await winPrize(manager, (await manager.addWalkIn({ name: 'STRASSE' })).player.id);
    await house.booked();
    // Were the old bookings not recognised, this would make them again.
    await reconcile(house);
    await revealSeeds(manager);

    const verdict = await verify(fileOf(await house.exported()), { against: fileOf(exported), house: DICE_HOUSE });
    expect(verdict).toMatchObject({ ok: true, pendingBookings: 0, draws: { unrevealed: 0 } });
    const names = (await manager.listPlayers()).items.map((player) => player.name);
    const byProfile = name === 'format-1' ? [] : [madeUpName(accountPlayerId('cy'), 0)];
    expect(names.sort()).toEqual(['Halfway', 'STRASSE', 'Zoë O’Hara', '美咲', ...byProfile].sort());
  });
});
