// A data folder on SQLite, its backup and its archive, as format 3 stored them. move-over.test.ts has the older folders.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkViews } from '../../api/client/check-views.ts';
import { exportText, revealSeeds } from '../../api/client/export.ts';
import { verify } from '../../domain/audit/verify.ts';
import { sha256Hex } from '../../domain/core/hash.ts';
import { runCli, scratchFolder } from '../support/cli.ts';
import { copyOf, filesIn, releasedFile, served } from '../support/folders.ts';
import { collect, fileOf, rebuild, winPrize } from '../support/house.ts';

/** A fixture stands for folders that exist, so it is never edited. */
const FOLDERS = {
  'format-1': 'dc3e53a186f9e19a74f1d86a20ee8c738a5e66abffc34693544ece6f75a65b04',
  'format-2': '75af54952bbafba0d548cecaf95931fb5c439574180e2524fe307acb6ce6f92e',
  'format-3': '25fa0f30b50adeef7b7f56786dafd5892bb72a487687bcba5b4f2d1805ea98f7',
};

const stored = (path) => releasedFile(`format-3/${path}`);
const said = JSON.parse(readFileSync(stored('said.json'), 'utf8'));
const kept = {
  against: fileOf(readFileSync(stored('export.jsonl'))),
  keys: said.keys.keys,
  checkpoints: [said.checkpoint],
};
const exportOf = async (manager) => fileOf((await collect(exportText(manager, { journal: true }))).join(''));

test('each stored folder is as it was made', () => {
  const digestOf = (name) => [name, sha256Hex(JSON.stringify(filesIn(releasedFile(name))))];
  expect(Object.fromEntries(readdirSync(releasedFile('')).map(digestOf))).toEqual(FOLDERS);
});

async function expectWholeAndPlayable({ manager, caughtUp, notices, faults }) {
  await caughtUp();
  expect([await manager.getKeys(), await manager.listPlayers()]).toMatchObject([said.keys, said.players]);
  expect(await manager.getPrizeTotals()).toMatchObject(said.prizeTotals);
  const { items } = await manager.getFeed({ cursor: said.feedCursor, limit: said.feed.length });
  expect(items.map(({ hash }) => hash)).toEqual(said.feed);
  expect(await rebuild({ manager }, { check: true })).toMatchObject({ wrongSnapshots: [], faults: [] });
  expect((await checkViews(manager)).flatMap(({ wrongRows }) => wrongRows)).toEqual([]);

  const again = await manager.send('POST', '/players', { name: 'Walt' }, { 'idempotency-key': 'add-Walt' });
  expect(again.headers.get('idempotent-replayed')).toBe('true');
  const { id } = again.body.player;
  await manager.spin({ id, game: 'orchard', buy: 'bonus' });
  await winPrize(manager, id);
  await revealSeeds(manager);
  expect(await verify(await exportOf(manager), kept)).toMatchObject({ ok: true, draws: { unrevealed: 0 } });
  expect([notices, faults]).toEqual([[], []]);
}

test('a stopped folder opens whole, and plays on', async () => {
  await expectWholeAndPlayable(await served(copyOf(stored('stopped'))));
});

test('its backup restores whole, and plays on', async () => {
  const data = scratchFolder().file('restored');
  expect(await runCli(['restore', stored('house.backup'), '--data', data])).toMatchObject({ code: 0 });
  await expectWholeAndPlayable(await served(data));
});

test('a killed folder has all that was acknowledged, and journals it', async () => {
  const { manager, caughtUp } = await served(copyOf(stored('killed')));
  await caughtUp();
  expect((await manager.listPlayers({ removed: true })).items.map(({ name }) => name)).toEqual(['Gone', 'Last']);
  const verdict = await verify(await exportOf(manager), { ...kept, receipts: [said.lastReceipt] });
  expect(verdict).toMatchObject({ ok: true, pendingBookings: 0, journal: { commits: verdict.commits } });
});

test('its archive verifies under its checkpoints, and takes what the house has added since', async () => {
  const archive = copyOf(stored('archive'));
  async function verified(...evidence) {
    const { stdout } = await runCli(['verify', archive, '--json', '--key', said.keys.keys[0], ...evidence]);
    return JSON.parse(stdout);
  }
  const before = await verified('--checkpoint', stored('stopped/checkpoints'), '--against', stored('export.jsonl'));
  expect(before).toMatchObject({ ok: true, commits: 40, coverage: { afterCheckpoint: { commits: 0 } } });

  const house = await served(copyOf(stored('killed')));
  await house.caughtUp();
  expect(await runCli(['archive', '--url', house.url, '--out', archive])).toMatchObject({ code: 0 });
  const evidence = ['--checkpoint', stored('killed/checkpoints'), '--receipt', JSON.stringify(said.lastReceipt)];
  const after = await verified(...evidence, '--against', stored('archive'));
  expect(after).toMatchObject({ ok: true, commits: (await verify(await exportOf(house.manager))).commits });
});
