import { lstatSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runCli, scratchFolder, startCli } from '../../support/cli.ts';
import { testHouse, winPrize } from '../../support/house.ts';

const verdictOn = async (...args) => JSON.parse((await runCli(['verify', ...args, '--json'])).stdout);

async function houseWithSpins() {
  const house = await testHouse();
  for (const name of ['Ann', 'Bob']) {
    await house.as(name).enrol({ name });
    await house.as(name).spin({ id: 'me', game: 'classic' });
  }
  await house.manager.addWalkIn({ name: 'Idle' });
  return house;
}

test('exports taken during heavy play verify, and each is a prefix of the next', async () => {
  const house = await testHouse();
  const { file } = scratchFolder();
  let isBusy = true;
  const tables = [1, 2, 3, 4].map(async (table) => {
    for (let guest = 0; isBusy && guest < 2000; guest++) {
      const { id } = (await house.manager.addWalkIn({ name: `Guest ${table} ${guest}` })).player;
      await house.manager.spin({ id, game: 'classic' });
      await house.manager.redeemPrize({ id, prize: (await winPrize(house.manager, id)).prize });
    }
  });
  const during = await runCli(['export', '--url', house.url, '--out', file('during.jsonl'), '--reveal', '--json']);
  isBusy = false;
  await Promise.all(tables);
  await runCli(['export', '--url', house.url, '--out', file('after.jsonl')]);

  const { commits, streams } = JSON.parse(during.stdout);
  expect(await verdictOn(file('during.jsonl'))).toMatchObject({ ok: true, commits, streams });
  const later = await verdictOn(file('after.jsonl'), '--against', file('during.jsonl'));
  expect(later.ok).toBe(true);
  expect(later.commits).toBeGreaterThan(commits);
});

test('a player reveals and exports their own history, down a pipe', async () => {
  const house = await houseWithSpins();
  const asAnn = ['--url', house.url, '--token', await house.token('Ann')];
  const exported = await runCli(['export', '--out', '-', '--player', 'me', '--reveal', ...asAnn]);
  expect(exported.stderr).toContain('Revealed 1 seed. Exported 3 commits in 1 stream.');
  const { stdout } = await runCli(['verify', '-'], { input: exported.stdout });
  expect(stdout).toMatch(/^Sound[\s\S]*1 draw proved from revealed seeds; 0 draws awaiting[\s\S]*one player's history/);
  expect(await runCli(['export', '--out', '-', ...asAnn])).toMatchObject({ code: 1, stdout: '' });
});

test('reveal rotates the seeds that have draws, and with --unused the rest too', async () => {
  const house = await houseWithSpins();
  const reveal = async (...flags) => (await runCli(['reveal', '--url', house.url, ...flags])).stdout;
  expect(await reveal('--player', 'bob')).toBe('Revealed 1 seed.\n');
  expect((await house.as('Ann').getPlayer({ id: 'me' })).fairness.nonce).toBe(1);
  expect(await reveal()).toBe('Revealed 1 seed.\n');
  expect(JSON.parse(await reveal('--unused', '--json'))).toEqual({ revealed: 3 });
});

test.each([
  ['Ctrl-C', 130, ({ child }) => child.kill('SIGINT') && new Promise(() => {})],
  ['a server that keeps failing', 1, () => Promise.reject(new Error('The database is gone.'))],
])('%s in mid-export leaves the earlier file, and nothing else', async (_, exitCode, mishap) => {
  const house = await houseWithSpins();
  const { path, file } = scratchFolder();
  const running = startCli(['export', '--url', house.url, '--out', file('house.jsonl', 'the earlier export')]);
  // The rules are read last, when the players are already on disk.
  house.wire.around = (call, send) => (JSON.stringify(call).includes('"rules"') ? mishap(running) : send());

  expect(await running.ended).toMatchObject({ code: exitCode, stdout: '' });
  expect(readdirSync(path)).toEqual(['house.jsonl']);
  expect(readFileSync(file('house.jsonl'), 'utf8')).toBe('the earlier export');
});

test('a path that cannot be written reveals nothing, and a link stays a link', async () => {
  const house = await houseWithSpins();
  const { path, file } = scratchFolder();
  const exportTo = (out) => runCli(['export', '--url', house.url, '--reveal', '--out', out]);
  expect(await Promise.all([file('missing/house.jsonl'), path].map(exportTo))).toEqual(
    ['no such file or folder', 'it is a folder'].map((why) => ({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining(why),
    })),
  );
  expect((await house.as('Ann').getPlayer({ id: 'me' })).fairness.nonce).toBe(1);

  symlinkSync(file('real.jsonl', ''), file('link.jsonl'));
  await exportTo(file('link.jsonl'));
  expect(lstatSync(file('link.jsonl')).isSymbolicLink()).toBe(true);
  expect(readFileSync(file('real.jsonl'), 'utf8')).toBe(await house.exported());
});

test('an auditor who asks for a reveal is told who can make one', async () => {
  const house = await testHouse();
  const { id } = (await house.manager.addWalkIn({ name: 'Walt' })).player;
  await house.manager.spin({ id, game: 'classic' });
  const asAuditor = ['--url', house.url, '--token', await house.token('al', 'auditor')];
  expect(await runCli(['export', '--reveal', '--out', '-', ...asAuditor])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Revealing a seed needs a manager'),
  });
});
