// An auditor's path, from a served house to a verdict.
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder, spawnCli, startServe } from '../../support/cli.ts';
import { commitsOf, journalFor, journalOf, resealed, withJournal } from '../../support/forgery.ts';

test('receipts and checkpoints collect themselves, outlive a new secret, and catch a rewritten history', async () => {
  const { file, path } = scratchFolder();
  const data = file('house');
  let served = await startServe(data);
  const run = (args, input) => spawnCli(args, { env: { REEL_LEDGER_URL: served.url, XDG_CONFIG_HOME: path }, input });
  expect(await run(['receipts'])).toMatchObject({ code: 1, stderr: expect.stringContaining('No receipt') });
  await run(['players', 'import', file('ann.txt', 'Ann')]);
  const { id } = (await served.as('mia', 'manager').listPlayers()).items[0];
  await served.as('mia', 'manager').grantCredit({ id, amountCents: 100_000_000, reason: 'a friend' });
  const firstKey = (await run(['keys'])).stdout.trim();
  await served.stop();

  const secret = join(data, 'house-secret.json');
  const retired = JSON.parse(readFileSync(secret, 'utf8')).current;
  file('house/house-secret.json', JSON.stringify({ current: 'a new house secret, just as long as the old', retired }));
  served = await startServe(data);
  await run(['players', 'import', file('bo.txt', 'Bo')]);
  const keys = (await run(['keys'])).stdout;
  expect(keys.trim().split('\n')).toEqual([expect.stringContaining(`${firstKey.split('+')[0]}+`), firstKey]);
  const receipts = (await run(['receipts'])).stdout.trim();
  const own = file('own.txt', (await run(['checkpoint'])).stdout);
  await run(['export', '--journal', '--out', file('house.jsonl')]);
  const checkpoints = join(data, 'checkpoints');
  expect(readdirSync(checkpoints)).toHaveLength(1);

  const evidence = ['--checkpoint', checkpoints, '--checkpoint', own, '--receipt', receipts];
  const sound = await run(['verify', file('house.jsonl'), '--key', file('keys.txt', keys), ...evidence]);
  expect(sound).toMatchObject({ code: 0, stderr: '' });
  expect(sound.stdout).toContain('4 receipts found in the history.');
  expect(sound.stdout).toContain(`signed by key ${firstKey.split('+')[1]}, covers 3 of 5 commits.`);
  expect(sound.stdout).toMatch(/\d commits? follows? the newest checkpoint/);
  expect(sound.stdout).not.toContain('known key');
  expect((await run(['verify', file('house.jsonl'), ...evidence])).stdout).toContain(
    'Nothing was checked against a known key',
  );
  expect(await run(['verify', file('house.jsonl'), '--key', firstKey, ...evidence])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('not among the keys given'),
  });

  const honest = readFileSync(file('house.jsonl'), 'utf8');
  const commits = resealed(commitsOf(honest.replace('100000000', '100')));
  const forged = file('forged.jsonl', withJournal(journalFor(journalOf(honest), commits), commits));
  expect(await run(['verify', forged, '--key', firstKey, '--checkpoint', checkpoints])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/The checkpoint of \d entr.*: The journal does not give its root/),
  });

  mkdirSync(file('empty'));
  for (const [args, cause] of [
    [['verify', file('plain.jsonl', commits), '--checkpoint', own], 'with --journal'],
    [['verify', forged, '--checkpoint', file('empty')], 'holds no checkpoint'],
    [['export', '--journal', '--player', 'Ann', '--out', '-'], 'cannot be used with'],
  ]) {
    expect(await run(args)).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  }
});
