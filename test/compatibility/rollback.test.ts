// The first release and today's code on one database: an upgrade, a deploy half done, and a rollback.
import { beforeAll, describe, expect, test } from 'vitest';
import { revealSeeds } from '../../api/client/export.ts';
import { verify } from '../../domain/audit/verify.ts';
import { insertRecord } from '../../infra/local/background/stream-feed.ts';
import { collect, failWhen, fileOf, rebuild, reconcile, testHouse, winPrize } from '../support/house.ts';
import { rulesWith } from '../support/player.ts';
import { publishSlot } from '../support/slots.ts';
import { alterSnapshot } from '../support/tampering.ts';
import { buildRelease, FIRST_RELEASE, hasRelease } from './released.ts';

describe.runIf(hasRelease(FIRST_RELEASE))('beside the first release', () => {
  let release;
  beforeAll(async () => {
    release = await buildRelease(FIRST_RELEASE);
  });

  async function bothReleases() {
    const today = await testHouse({ feed: false });
    const old = await today.instance(release.createApiHandler);
    const deliver = (projector) => projector({ Records: today.items.map(insertRecord) });
    return { today, old, deliver, oldProjector: release.createProjector(today.connect().settings) };
  }

  const id = 'me';
  const oldExport = async (old, options) => (await collect(release.exportText(old.manager, options))).join('');

  /** Every command that the first release has. */
  async function useEverything(house, name) {
    const [own, { manager }] = [house.as(name), house];
    const { player } = await own.enrol({ name });
    await own.rotateSeed({ id, clientSeed: name });
    await own.addMoney({ id, amountCents: 1000 });
    await own.changeBet({ id, amountCents: 200 });
    for (const game of ['bandit', 'classic']) await own.spin({ id, game });
    await own.cashOut({ id });
    await manager.redeemPrize({ id: player.id, prize: (await winPrize(own, id)).prize });
    await manager.grantCredit({ id: player.id, amountCents: 5, reason: 'Luck' });
    await manager.removePlayer({ id: (await manager.addWalkIn({ name: `${name} Junior` })).player.id });
    await manager.restock({ prize: 1, quantity: 3 });
    await manager.resetPrizeTotals();
    const { revision } = await manager.getGames();
    await manager.publishRules({ revision, rules: rulesWith({ startingCents: 5000 + revision }) });
    await own.startTurn({ id, games: 2 });
    await own.spin({ id, game: 'prize' });
    return player.id;
  }

  test('each opens all that the other stored, plays on, and verifies it', async () => {
    const { today, old, deliver, oldProjector } = await bothReleases();
    const ann = await useEverything(old, 'Ann');
    await deliver(oldProjector);
    const bo = await useEverything(today, 'Bo');
    await deliver(today.projector);
    await deliver(oldProjector);

    for (const id of [ann, bo]) {
      for (const query of ['getPlayer', 'getReport', 'listTurns']) {
        expect(await today.manager[query]({ id })).toMatchObject(await old.manager[query]({ id }));
      }
    }
    expect(await today.manager.getPrizeTotals()).toMatchObject(await old.manager.getPrizeTotals());
    for (const [house, name] of [
      [today, 'Ann'],
      [old, 'Bo'],
    ]) {
      expect((await house.as(name).spin({ id, game: 'prize' })).events[1]).toMatchObject({
        type: 'TurnFinished',
        games: 2,
      });
    }
    await reconcile(old);
    // The first release keeps no list of removed players, and reconciling adds the one that it removed.
    expect(await reconcile(today)).toEqual({ repaired: 1, conflicts: [] });
    const removed = await today.manager.listPlayers({ removed: true });
    expect(removed.items.map(({ name }) => name)).toEqual(['Ann Junior', 'Bo Junior']);
    await revealSeeds(today.manager);

    const sound = { faults: [], pendingBookings: 0, draws: { unrevealed: 0 } };
    expect(await release.verify(fileOf(await today.exported()))).toMatchObject(sound);
    expect(await verify(fileOf(await oldExport(old)))).toMatchObject(sound);
    expect(await rebuild(today, { check: true })).toMatchObject({ wrongSnapshots: [], faults: [] });
  });

  test('side by side, they lose and double nothing, and replay each other’s keys', async () => {
    const { today, old } = await bothReleases();
    const { player } = await old.as('ann').enrol({ name: 'Ann' });
    const spin = (house, n) => house.as('ann').spin({ id, game: 'classic' }, { key: `spin-${n}` });
    const pairs = await Promise.all(Array.from({ length: 12 }, (_, n) => Promise.all([spin(today, n), spin(old, n)])));
    for (const [ours, theirs] of pairs) expect(ours).toMatchObject(theirs);
    expect(await today.commits(player.stream)).toHaveLength(13);
    expect(await release.verify(fileOf(await today.exported()))).toMatchObject({ faults: [] });
  });

  test('each finishes a claim on a name that the other left behind, with or without a key', async () => {
    const { today, old } = await bothReleases();
    for (const [from, to, name] of [
      [today, old, 'Ann'],
      [old, today, 'Bo'],
    ]) {
      const add = async () => Promise.reject(await from.manager.send('POST', '/players', { name }));
      await failWhen(from.wire, (call) => call.Item?.commit, add);
      await expect(to.manager.addWalkIn({ name })).rejects.toMatchObject({ code: 'name_taken' });
    }
    expect(today.items.map(({ requestKey, commit }) => [requestKey.S[0], JSON.parse(commit.S).key])).toEqual([
      ['m', null],
      ['m', null],
    ]);
  });

  test("the first release's client works against today's house", async () => {
    const { today } = await bothReleases();
    const as = (...who) => release.createClient({ url: today.url, token: () => today.token(...who) });
    await useEverything({ as, manager: as('mia', 'manager') }, 'Ann');
    expect((await as('Ann').getReport({ id })).games).toMatchObject({ bandit: { stakedCents: 200 } });
  });

  test('a prize book that has booked several in one commit is refused clearly, and nothing is booked twice', async () => {
    const { today, old, deliver, oldProjector } = await bothReleases();
    const { player } = await today.manager.addWalkIn({ name: 'Bo' });
    for (let wins = 0; wins < 7; wins++) await winPrize(today.manager, player.id);
    await deliver(today.projector);
    await today.manager.restock({ prize: 1, quantity: 1 });

    await winPrize(old.manager, player.id);
    await deliver(oldProjector);
    await expect(old.manager.getPrizeTotals()).rejects.toThrow(/newer release/);
    await deliver(today.projector);
    expect(await verify(fileOf(await today.exported()))).toMatchObject({ faults: [], bookings: 8, pendingBookings: 0 });
  });

  const NEW_THINGS = {
    'a repaired snapshot': async (today) => {
      const { player } = await today.as('bo').enrol({ name: 'Bo' });
      await alterSnapshot(today, player.stream, 1, { betCents: 7 });
      await rebuild(today);
    },
    'a corrected clock': async (today) => {
      today.clock.offsetMs = 86_400_000;
      const { player } = await today.as('bo').enrol({ name: 'Bo' });
      today.clock.offsetMs = 0;
      await today.manager.correctClock({ id: player.id, reason: 'A day ahead' });
      await today.as('bo').cashOut({ id });
    },
    'a round of a slot': async (today) => {
      await publishSlot(today);
      await today.as('bo').enrol({ name: 'Bo' });
      await today.as('bo').spin({ id, game: 'harbour' });
      await today.as('bo').cashOut({ id });
    },
    'several spins in one commit': async (today) => {
      await today.as('bo').enrol({ name: 'Bo' });
      await today.as('bo').spin({ id, game: 'classic', count: 2 });
    },
    'a name that it would not accept': (today) => today.as('bo').enrol({ name: 'lucky_777' }),
  };

  test.each(Object.entries(NEW_THINGS))(
    'after a rollback, a player with %s is refused clearly, and the others play on',
    async (_, use) => {
      const { today, old } = await bothReleases();
      const ann = (await today.as('ann').enrol({ name: 'Ann' })).player;
      await use(today);

      const stored = today.items.length;
      const needsNewer = { status: 503, message: expect.stringMatching(/newer release/) };
      await expect(old.as('bo').cashOut({ id })).rejects.toMatchObject(needsNewer);
      await expect(old.as('bo').getPlayer({ id })).rejects.toMatchObject(needsNewer);
      expect(today.items).toHaveLength(stored);
      await expect(release.verify(fileOf(await today.exported()))).rejects.toThrow(/newer Reel Ledger/);

      expect((await old.as('ann').spin({ id, game: 'classic' })).receipt.version).toBe(2);
      expect(await release.verify(fileOf(await oldExport(old, { player: ann.id })))).toMatchObject({ faults: [] });
      await today.as('bo').cashOut({ id });
      expect(await verify(fileOf(await today.exported()))).toMatchObject({ faults: [] });
    },
  );
});
