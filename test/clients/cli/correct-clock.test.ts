import { expect, test } from 'vitest';
import { createClient } from '../../../api/client/client.ts';
import { everyPlayerId } from '../../../api/client/export.ts';
import { systemRuntime } from '../../../functions/core/runtime.ts';
import { startLocalHouse } from '../../../infra/local/local-house.ts';
import { runCli, scratchFolder, spawnCli, startServe } from '../../support/cli.ts';
import { served } from '../../support/folders.ts';
import { collect, testHouse } from '../../support/house.ts';
import { alterItem } from '../../support/tampering.ts';

const FUTURE = '2999-01-01T00:00:00.000Z';

test('serve, verify and report point out commits from the future, and the command that they name corrects them', async () => {
  const folder = scratchFolder();
  const runtime = { ...systemRuntime, nowMs: () => Date.parse(FUTURE), log() {} };
  const ahead = await startLocalHouse({ port: 0, dataDir: folder.file('house'), notify() {}, runtime });
  const token = (await runCli(['token', '--url', ahead.url])).stdout.trim();
  const { player } = await createClient({ url: ahead.url, token }).addWalkIn({ name: 'Ann' });
  await ahead.stop();

  const serve = await startServe(folder.file('house'));
  await serve.shows(/already reaches 2999-01-01 00:00 UTC.*correct-clock/, 'stderr');
  const manager = serve.as('mia', 'manager');
  const bo = (await manager.addWalkIn({ name: 'Bo' })).player;
  await expect(manager.startBreak({ id: bo.id, days: 1 })).rejects.toMatchObject({ code: 'clock_wrong' });
  const unwell = { code: 1, stdout: expect.stringContaining('correct-clock') };
  expect(await spawnCli(['status', '--url', serve.url])).toMatchObject(unwell);
  const file = folder.file('house.jsonl');
  await runCli(['export', '--url', serve.url, '--out', file]);
  const warning = `${player.stream} has 1 commit dated in the future, from version 1 at ${FUTURE}.`;
  expect(await runCli(['verify', file])).toMatchObject({ code: 0, stdout: expect.stringContaining(warning) });
  expect((await runCli(['report', file])).stderr).toContain(warning);

  const { stdout } = await runCli(['players', 'correct-clock', '--url', serve.url]);
  expect(stdout).toMatch(/of Ann .* from 2999-01-01T.* to 20.*\n1 of 2 players corrected/);
  await manager.startBreak({ id: bo.id, days: 1 });
  await runCli(['export', '--url', serve.url, '--out', file]);
  const named = `terminal set the clock of ${player.stream} back from ${FUTURE}`;
  expect((await runCli(['report', file, '--to', '2000-01-01'])).stderr).toContain(named);
});

test('at a terminal it shows the dates first, and changes nothing unless the clock is said to be right', async () => {
  const house = await testHouse();
  house.clock.set('2027-03-01T12:00:00Z');
  const { player } = await house.manager.addWalkIn({ name: 'Ann' });
  house.clock.set('2026-03-01T12:00:00Z');
  const answer = (input) => runCli(['players', 'correct-clock', '--url', house.url], { terminal: true, input });
  expect(await answer('no\n')).toMatchObject({ code: 1, stdout: expect.stringContaining('says 2026-03-01 12:00 UTC') });
  expect(await house.commits(player.stream)).toHaveLength(1);
  expect(await answer('yes\n')).toMatchObject({ code: 0, stdout: expect.stringContaining('1 of 1 player corrected') });
});

test('a damaged player is named, and the others are still corrected', async () => {
  const house = await testHouse();
  house.clock.set(FUTURE);
  for (const name of ['Ann', 'Bo']) await house.manager.addWalkIn({ name });
  house.clock.set('2027-03-01T12:00:00Z');
  const [damaged, id] = await collect(everyPlayerId(house.manager));
  await alterItem(house, `player-${damaged}`, 1, () => ({ commit: 'damaged' }));
  const { url, manager } = await house.instance();
  const { code, stderr } = await runCli(['players', 'correct-clock', '--url', url]);
  expect([code, stderr]).toEqual([1, expect.stringContaining(`Could not check ${damaged}.`)]);
  await manager.spin({ id, game: 'classic' });
});

test('a local house waits until every player is corrected, whichever comes first', async () => {
  let aheadMs = 400 * 86_400_000;
  const runtime = { ...systemRuntime, nowMs: () => Date.now() + aheadMs, log() {} };
  const { manager } = await served(scratchFolder().file('house'), { runtime });
  const ids = [];
  for (const name of ['Ann', 'Bo']) ids.unshift((await manager.addWalkIn({ name })).player.id);
  aheadMs = 0;
  const spin = { id: (await manager.addWalkIn({ name: 'Cy' })).player.id, game: 'classic' };
  for (const id of ids) {
    await expect(manager.spin(spin)).rejects.toMatchObject({ code: 'clock_wrong' });
    await manager.correctClock({ id, reason: 'Flat battery' });
  }
  await manager.spin(spin);
});
