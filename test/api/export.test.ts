import { expect, test } from 'vitest';
import { chooseOwnSeed } from '../../api/client.ts';
import { revealSeeds } from '../../api/export.ts';
import { verify } from '../../domain/audit/verify.ts';
import { fileOf, testHouse } from '../support/house.ts';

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
  // A manager may not set an account's client seed, so the house knew it.
  expect(await steerableAfterSpin(ann, id)).toBe(2);
});
