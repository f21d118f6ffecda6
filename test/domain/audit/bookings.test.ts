import { expect, test } from 'vitest';
import { verify } from '../../../domain/audit/verify.ts';
import { commitsOf, resealed } from '../../support/forgery.ts';
import { fileOf, reconcile, testHouse, winPrize } from '../../support/house.ts';

const HOUR_MS = 60 * 60_000;
const faultsOf = async (text, options) => (await verify(fileOf(text), options)).faults;

async function houseWithPlayer(options) {
  const house = await testHouse(options);
  return { house, manager: house.manager, id: (await house.manager.addWalkIn({ name: 'Ann' })).player.id };
}

test('a booking may not be dated before its award, beyond what honest clocks differ by', async () => {
  const { house, manager, id } = await houseWithPlayer();
  await winPrize(manager, id);
  await house.booked();
  const commits = commitsOf(await house.exported());
  const backdated = (ms) =>
    resealed(
      commits.map((commit) =>
        commit.stream === 'prizes' ? { ...commit, at: new Date(Date.parse(commit.at) - ms).toISOString() } : commit,
      ),
    );
  expect(await faultsOf(backdated(60_000))).toEqual([]);
  expect(await faultsOf(backdated(HOUR_MS))).toEqual([
    { stream: 'prizes', version: 1, message: expect.stringContaining('a booking cannot come before') },
  ]);
});

test("but it may if a wrong clock left the player's stream in the future", async () => {
  const { house, manager, id } = await houseWithPlayer();
  const { prize } = await winPrize(manager, id);
  await house.booked();
  const now = house.clock.now();
  house.clock.advance(48 * HOUR_MS);
  await manager.changeBet({ id, amountCents: 5 });
  house.clock.set(now);
  await manager.redeemPrize({ id, prize });
  await house.booked();
  expect(await verify(fileOf(await house.exported()))).toMatchObject({ ok: true, bookings: 2 });
});

test.each([
  ['the book has gone on for an hour', HOUR_MS, ({ manager }) => manager.restock({ prize: 1, quantity: 1 })],
  ['the house has gone on for a day', 24 * HOUR_MS, ({ manager, id }) => manager.changeBet({ id, amountCents: 5 })],
])('a booking may be pending until %s', async (_, limitMs, goOn) => {
  const { house, manager, id } = await houseWithPlayer({ feed: false });
  await winPrize(manager, id);
  house.clock.advance(limitMs - 60_000);
  await goOn({ manager, id });
  expect(await verify(fileOf(await house.exported()), { now: '2099-01-01T00:00:00.000Z' })).toMatchObject({
    ok: true,
    pendingBookings: 1,
  });

  const before = house.clock.now().toISOString();
  house.clock.advance(HOUR_MS);
  await goOn({ manager, id });
  const text = await house.exported();
  expect(await faultsOf(text)).toMatchObject([
    { stream: 'prizes', message: expect.stringContaining('expected a booking of') },
  ]);
  // To an auditor for whom that commit lies in the future, it shows only a wrong clock.
  if (limitMs > HOUR_MS) expect(await faultsOf(text, { now: before })).toEqual([]);

  await reconcile(house);
  expect(await faultsOf(await house.exported())).toEqual([]);
});
