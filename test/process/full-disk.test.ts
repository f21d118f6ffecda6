import { execFileSync } from 'node:child_process';
import { expect, onTestFinished, test, vi } from 'vitest';
import { expectJournaled, expectSound } from './audit.ts';
import { dataFolder } from './serve-process.ts';

/** Plays until the disk is full, and gives what each of four players had acknowledged by then. */
async function withFullDisk() {
  const folder = dataFolder();
  onTestFinished(folder.discard);
  const first = await folder.serve();
  for (const name of ['Ann', 'Bo', 'Cy', 'Di']) await first.manager.addWalkIn({ name });
  await first.end();
  const full = await folder.serve({ maxFileBytes: 2 ** 20 });
  const ids = (await full.manager.listPlayers({ limit: 4 })).items.map(({ id }) => id);
  const receipts = [];
  const grant = (manager, id, key) => manager.grantCredit({ id, amountCents: 1, reason: 'To fill the disk' }, { key });

  async function fill(id) {
    for (let granted = 0; granted < 1000; granted++) {
      const answer = await grant(full.manager, id, `grant-${granted}`).catch((error) => error);
      if (answer instanceof Error) return { id, granted, error: answer };
      receipts.push(answer.receipt);
    }
    throw new Error('The disk never filled.');
  }
  const ends = await Promise.all(ids.map(fill));

  expect(receipts.length).toBeGreaterThan(10);
  await full.says(/The data folder cannot be written.*acknowledged is safe.*Free some space/);
  await expect(full.manager.getHealth()).rejects.toMatchObject({
    status: 503,
    message: expect.stringMatching(/cannot be written/),
  });
  for (const { id, granted, error } of ends) {
    expect(error).toMatchObject({ status: 503, code: 'try_again' });
    expect((await full.manager.getPlayer({ id })).version).toBeGreaterThan(granted);
  }

  /** Each refused grant is sent again, and counts once. */
  async function expectCarriesOn(manager) {
    for (const { id, granted } of ends) {
      const { player } = await grant(manager, id, `grant-${granted}`);
      expect(player.walletCents).toBe(10_000 + granted + 1);
    }
    await expectSound(manager, receipts);
    await vi.waitFor(() => expectJournaled(manager), { timeout: 60_000, interval: 500 });
  }
  return { folder, full, expectCarriesOn };
}

test('a full disk stops writes with a clear message, keeps reads going, and loses nothing acknowledged', async () => {
  const { folder, full, expectCarriesOn } = await withFullDisk();
  await full.end();
  expect(full.output()).toMatch(/Stopped\. All that was acknowledged is saved; the next start catches/);
  await expectCarriesOn((await folder.serve()).manager);
});

test.runIf(process.platform === 'linux')('once there is room, the house carries on without a restart', async () => {
  const { full, expectCarriesOn } = await withFullDisk();
  execFileSync('prlimit', ['--pid', String(full.pid), '--fsize=unlimited:']);
  await full.manager.getHealth();
  await full.says(/can be written again/);
  await expectCarriesOn(full.manager);
  expect(await full.end()).toBe(0);
});

test('a start on a disk that is already full says so, and the house is whole once there is room', async () => {
  const folder = dataFolder();
  onTestFinished(folder.discard);
  const first = await folder.serve();
  const { receipt } = await first.manager.addWalkIn({ name: 'Before' });
  await first.end();

  const full = folder.launch({ maxFileBytes: 512 });
  expect(await full.closed).not.toBe(0);
  expect(full.output()).toMatch(/cannot be opened.*Is the disk full/);
  expect(full.output()).not.toMatch(/^\s+at /m);

  await expectSound((await folder.serve()).manager, [receipt]);
});
