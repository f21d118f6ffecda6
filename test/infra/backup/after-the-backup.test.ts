// What a restore loses, as each reader meets it: the feed's, the protected players, and the auditor.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { archiveFiles } from '../../../api/client/archive.ts';
import { addArchiveFile } from '../../../clients/cli/audit/archive-folder.ts';
import { EMPTY_JOURNAL } from '../../../domain/archive/format.ts';
import { verify } from '../../../domain/audit/verify.ts';
import { writeBackup } from '../../../infra/backup/write-backup.ts';
import { DataFolder } from '../../../infra/local/folder/data-folder.ts';
import { runCli, scratchFolder, startCli } from '../../support/cli.ts';
import { filesHolding, served, serveFolder } from '../../support/folders.ts';
import { commitsOf, resealed } from '../../support/forgery.ts';
import { collect, fileOf, testHouse, wholeFeed } from '../../support/house.ts';
import { exportOf } from './played-house.ts';

const id = 'me';
const ACCOUNTS = ['ann', 'bo', 'cy', 'dee', 'eve', 'fay'];

/** The lost house: its backup, its exports from then and from its end, and its feed's cursors from both times. */
let lost;
beforeAll(async () => {
  const root = mkdtempSync(join(tmpdir(), 'reel-ledger-test-'));
  const file = (name) => join(root, name);
  const house = await serveFolder(file('house'));
  const { as, manager } = house;
  const ids = {};
  for (const name of ACCOUNTS) ids[name] = (await as(name).enrol({ name })).player.id;
  ids.erased = (await manager.addWalkIn({ profile: { displayName: 'Quentin Erasmus', ref: 'B-7731' } })).player.id;
  await manager.changeSuspension({ id: ids.eve, suspended: true, reason: 'Rude' });
  writeFileSync(file('older.jsonl'), await exportOf(house));
  await manager.changeSuspension({ id: ids.eve, suspended: false, reason: 'Sorry' });
  await as('cy').setLimits({ id, maxStakeCents: 500, dailyLossCents: 1000 });
  for (const maxStakeCents of [1, 500]) await as('dee').setLimits({ id, maxStakeCents });
  await house.caughtUp();
  const cursors = { before: (await manager.getFeed({ limit: 2 })).cursor, at: (await wholeFeed(manager)).cursor };
  const save = async (bytes) => writeFileSync(file('backup'), Buffer.concat(await collect(bytes)));
  await writeBackup(new DataFolder(house.dataDir), save, () => {});
  const backedUp = commitsOf(await exportOf(house));

  await manager.eraseProfile({ id: ids.erased });
  const [{ until }] = (await as('ann').startBreak({ id, days: 365 })).events;
  await manager.grantCredit({ id: ids.bo, amountCents: 1250, reason: 'Luck' });
  await manager.changeSuspension({ id: ids.bo, suspended: true, reason: 'Rude' });
  await as('cy').setLimits({ id, maxStakeCents: 1, dailyLossCents: null });
  // Dee thinks better of the looser limit that she had asked for.
  await as('dee').setLimits({ id, maxStakeCents: 1 });
  await manager.removePlayer({ id: ids.fay });
  // These two are in no backup. The first takes a name that is someone else's there.
  await as('newcomer').enrol({ name: 'fay' });
  await as('newcomer').startBreak({ id, days: 30 });
  await as('passer-by').enrol({ name: 'Passer-by' });
  await house.caughtUp();
  cursors.after = (await wholeFeed(manager)).cursor;
  const later = await exportOf(house);
  writeFileSync(file('later.jsonl'), later);
  const everything = { start: EMPTY_JOURNAL, until: (await manager.getStatus()).journal.entries };
  for await (const each of archiveFiles(manager, everything)) await addArchiveFile(root, each.finish());
  await house.stop();
  lost = { file, ids, until, cursors, later, backedUp };
  return () => rmSync(root, { recursive: true });
});

async function restored(...flags) {
  const data = scratchFolder().file('restored');
  const said = await runCli(['restore', lost.file('backup'), '--data', data, ...flags]);
  const withProfile = said.code === 0 ? filesHolding(data, 'Quentin') : [];
  return { said, data, withProfile };
}

const spinsIn = ({ as }, names) =>
  Promise.all(
    names.map((name) =>
      as(name)
        .spin({ id, game: 'classic' })
        .then(
          () => 'spins',
          ({ code }) => code,
        ),
    ),
  );

test('a cursor from after the backup is refused however far the new journal grows, and an earlier one goes on', async () => {
  const house = await served((await restored()).data);
  const { manager } = house;
  for (let n = 0; n < 6; n++) {
    await expect(manager.getFeed({ cursor: lost.cursors.after })).rejects.toMatchObject({
      status: 409,
      code: 'cursor_invalid',
    });
    await manager.addWalkIn({ name: `Visitor ${n}` });
    await house.caughtUp();
  }
  const { items } = await wholeFeed(manager);
  expect((await wholeFeed(manager, { cursor: lost.cursors.before })).items).toEqual(items.slice(2));
  expect((await wholeFeed(manager, { cursor: lost.cursors.at })).items).toEqual(items.slice(lost.backedUp.length));
  await expect((await testHouse()).manager.getFeed({ cursor: lost.cursors.at })).rejects.toMatchObject({
    code: 'cursor_invalid',
  });
});

test('tail stops and says why, when the house that comes back was restored', async () => {
  const [first, second] = await Promise.all([restored(), restored()]);
  const house = await served(first.data);
  const tail = startCli(['tail', '--url', house.url]);
  await tail.shows(/Following/, 'stderr');
  await house.stop();
  await tail.shows(/Still trying/, 'stderr');
  await served(second.data, { port: Number(new URL(house.url).port) });
  const { code, stderr } = await tail.ended;
  expect([code, stderr]).toEqual([1, expect.stringMatching(/the house was restored.*--from-start/)]);
  expect(stderr).not.toContain('Nothing was missed');
});

test('restore says what it cannot know', async () => {
  const [plain, json] = await Promise.all([restored(), restored('--json')]);
  const warning = /cannot know what happened after 20.*erased.*break.*suspended.*limit.*\n.*--redo-from/;
  expect([plain.said.stdout, json.said.stderr]).toEqual([
    expect.stringMatching(warning),
    expect.stringMatching(warning),
  ]);
  expect(plain.withProfile).toEqual(['house.sqlite']);
});

test('--redo-from protects each player again, loosens nothing, and leaves a history that verifies', async () => {
  const { said, data, withProfile } = await restored('--redo-from', lost.file('later.jsonl'));
  expect(said).toEqual({
    code: 0,
    stdout: expect.stringContaining('1 erasure, 2 breaks, 1 suspension and the limits of 2 players.'),
    stderr: expect.stringMatching(/^fay .* was removed after the backup/m),
  });
  expect(said.stderr).toMatch(/was added again, with a new wallet. An export has no profiles/);
  expect(withProfile).toEqual([]);

  const house = await served(data);
  const { as, manager } = house;
  await expect(manager.getProfile({ id: lost.ids.erased })).rejects.toMatchObject({ status: 404 });
  expect(await spinsIn(house, ['ann', 'bo', 'cy', 'dee', 'eve', 'newcomer', 'passer-by'])).toEqual([
    'on_break',
    'suspended',
    'play_limit_reached',
    'play_limit_reached',
    'spins',
    'on_break',
    'not_found',
  ]);
  expect(await Promise.all(['ann', 'cy', 'dee'].map((name) => as(name).getLimits({ id })))).toMatchObject([
    { breakUntil: lost.until },
    { inForce: { maxStakeCents: 1, dailyLossCents: 1000 }, pending: null },
    { inForce: { maxStakeCents: 1 }, pending: null },
  ]);
  expect((await as('bo').getPlayer({ id })).walletCents).toBe(10_000);

  const commits = commitsOf(await exportOf(house));
  expect((await verify(fileOf(resealed(commits)))).faults).toEqual([]);
  const tightened = commits.find(({ actor, events }) => actor === 'restore' && events[0].dailyLossCents === 1000);
  tightened.events[0].dailyLossCents = 1001;
  expect((await verify(fileOf(resealed(commits)))).faults).toMatchObject([
    { message: expect.stringContaining('actor') },
  ]);
});

test('an archive does as well as an export', async () => {
  const { said } = await restored('--redo-from', lost.file(''));
  expect(said.stdout).toContain('1 erasure, 2 breaks, 1 suspension and the limits of 2 players.');
});

test('an export from before the backup brings no suspension back, and is not taken for news', async () => {
  const { said, data } = await restored('--redo-from', lost.file('older.jsonl'));
  expect(said.stdout).toMatch(/0 suspensions[\s\S]*nothing newer than the backup/);
  expect(await spinsIn(await served(data), ['eve'])).toEqual(['spins']);
});

test('a commit that a wrong clock dated in the future does not make an export seem newer', async () => {
  const commits = commitsOf(lost.later);
  const newest = new Date(Math.max(...commits.map(({ at }) => Date.parse(at)))).toISOString();
  commits.find(({ events }) => events[0].type === 'CreditGranted').at = '2999-01-01T00:00:00.000Z';
  const { said } = await restored('--redo-from', scratchFolder().file('ahead.jsonl', resealed(commits)));
  expect(said.stdout).toContain(`cannot know what happened after ${newest}`);
});

test('a damaged commit of the export is named, and the rest is applied', async () => {
  const damaged = scratchFolder().file('damaged.jsonl', lost.later.replace(lost.until, '2020-01-01T00:00:00.000Z'));
  const { said } = await restored('--redo-from', damaged, '--json');
  expect(said.stderr).toContain(`Version 2 of player-${lost.ids.ann} is damaged in the export`);
  expect(JSON.parse(said.stdout).redone).toEqual({
    erasures: 1,
    breaks: 1,
    suspensions: 1,
    limits: 2,
    playersAdded: 1,
  });
});

test("an export that is cut, missing or another house's is refused before anything is restored", async () => {
  const [{ file }, other] = [scratchFolder(), await testHouse()];
  await other.as('ann').enrol({ name: 'ann' });
  for (const [path, cause] of [
    [file('cut.jsonl', lost.later.slice(0, -200)), 'cut off'],
    [file('missing.jsonl'), 'no such file'],
    [file('other.jsonl', await other.exported()), "another house's"],
    [lost.file('backup'), 'not UTF-8 text'],
  ]) {
    const { said, data } = await restored('--redo-from', path);
    expect([said.code, said.stderr]).toEqual([2, expect.stringContaining(cause)]);
    expect(() => filesHolding(data, '')).toThrow('ENOENT');
  }
});

test('verify --against lists each lost commit with its events', async () => {
  const now = scratchFolder().file('now.jsonl', await exportOf(await served((await restored()).data)));
  const run = (...flags) => runCli(['verify', now, '--against', lost.file('later.jsonl'), ...flags]);
  const [text, json] = await Promise.all([run(), run('--json')]);
  const kept = new Set(lost.backedUp.map(({ hash }) => hash));
  const commits = commitsOf(lost.later).filter(({ hash }) => !kept.has(hash));
  expect(JSON.parse(json.stdout).lost).toMatchObject({ count: 10, commits });
  expect(text).toMatchObject({ code: 1, stdout: expect.stringContaining('Lost: 10 commits') });
  expect(text.stdout).toContain(`player-${lost.ids.bo} v2 "bo"  CreditGranted amount=$12.50 reason=Luck  by mia`);
  expect(text.stdout).toMatch(/v1 "Passer-by" {2}PlayerAdded/);
});
