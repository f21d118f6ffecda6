import { expect, test } from 'vitest';
import { chooseOwnSeed } from '../../../api/client/client.ts';
import { revealSeeds } from '../../../api/client/export.ts';
import { verify } from '../../../domain/audit/verify.ts';
import { commitsOf } from '../../support/forgery.ts';
import { fileOf, testHouse } from '../../support/house.ts';

test("a holder's reveal keeps the draws beyond the house's choice, and verify counts those that are not", async () => {
  const house = await testHouse();
  const ann = house.as('ann');
  const steerableAfterSpin = async (client, id) => {
    await client.spin({ id, game: 'classic' });
    return (await verify(fileOf(await house.exported({ player: id })))).steerableDraws;
  };

  const { id } = (await ann.enrol({ name: 'Ann' })).player;
  expect(await steerableAfterSpin(ann, id)).toBe(1);
  await chooseOwnSeed(ann, id);
  expect(await steerableAfterSpin(ann, id)).toBe(1);
  await revealSeeds(ann, { player: 'me' });
  expect(await steerableAfterSpin(ann, id)).toBe(1);

  const walkIn = (await house.manager.addWalkIn({ name: 'Bo' })).player.id;
  expect(await revealSeeds(house.manager, { unused: true })).toBe(2);
  expect(await steerableAfterSpin(house.manager, walkIn)).toBe(0);
  // A manager may not set an account's client seed, so the house knew it. Her typed client would choose another.
  expect(await steerableAfterSpin(house.client('ann'), id)).toBe(2);
});

test('an export takes one call for a short stream, and has all of long streams and of large ones', async () => {
  const house = await testHouse();
  const { manager, wire } = house;
  const ids = [];
  for (let n = 0; n < 12; n++) ids.push((await manager.addWalkIn({ name: `Player ${n}` })).player.id);
  wire.calls.length = 0;
  await house.exported();
  // The list, the twelve, the prize book and the rules.
  expect(wire.calls).toHaveLength(15);

  for (const id of ids.slice(0, 3)) {
    await manager.grantCredit({ id, amountCents: 1_000_000, reason: 'Luck' });
    for (let commits = 0; commits < 51; commits++) await manager.spin({ id, game: 'classic', count: 100 });
  }
  expect((await manager.listStreams({ withCommits: true })).nextCursor).not.toBeNull();
  const exported = commitsOf(await house.exported());
  expect(exported.map(({ hash }) => hash).sort()).toEqual(house.items.map(({ hash }) => hash).sort());
});
