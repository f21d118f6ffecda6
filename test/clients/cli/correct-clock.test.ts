import { expect, test } from 'vitest';
import { createClient } from '../../../api/client/client.ts';
import { systemRuntime } from '../../../functions/runtime.ts';
import { startLocalHouse } from '../../../infra/local/local-house.ts';
import { runCli, scratchFolder, startServe } from '../../support/cli.ts';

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
  expect(await runCli(['status', '--url', serve.url])).toMatchObject(unwell);
  const file = folder.file('house.jsonl');
  await runCli(['export', '--url', serve.url, '--out', file]);
  const warning = `${player.stream} has 1 commit dated in the future, from version 1 at ${FUTURE}.`;
  expect(await runCli(['verify', file])).toMatchObject({ code: 0, stdout: expect.stringContaining(warning) });
  expect((await runCli(['report', file])).stderr).toContain(warning);

  const { stdout } = await runCli(['players', 'correct-clock', '--url', serve.url]);
  expect(stdout).toMatch(/of Ann .*\n1 of 2 players corrected/);
  await manager.startBreak({ id: bo.id, days: 1 });
  await runCli(['export', '--url', serve.url, '--out', file]);
  const named = `terminal set the clock of ${player.stream} back from ${FUTURE}`;
  expect((await runCli(['report', file, '--to', '2000-01-01'])).stderr).toContain(named);
});
