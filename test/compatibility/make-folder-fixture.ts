// Has the built `serve` make a data folder, and keeps it with its backup, its archive and what it said:
//   npm run build && npx tsx test/compatibility/make-folder-fixture.ts NAME
// It will not write over a fixture.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { dataFolder } from '../process/serve-process.ts';
import { winPrize } from '../support/house.ts';
import { publishSlot } from '../support/slots.ts';
import { DRESSED_ORCHARD } from './fixture-slots.ts';
import { fixtureUrl } from './table-dump.ts';

const [name] = process.argv.slice(2);
if (!name) throw new Error('Name the fixture, such as format-3.');
const inFixture = (file) => fileURLToPath(fixtureUrl(`folders/${name}/${file}`));
mkdirSync(inFixture(''));

const folder = dataFolder();
const command = (...args) => execFileSync(process.execPath, ['dist/cli.js', ...args], { stdio: 'inherit' });
const keepFolder = (as) => cpSync(folder.path, inFixture(as), { recursive: true });

async function visit({ manager }, name) {
  const { id } = (await manager.addWalkIn({ name }, { key: `add-${name}` })).player;
  await manager.addMoney({ id, amountCents: 1000 });
  for (const game of ['bandit', 'classic']) await manager.spin({ id, game });
  await manager.spin({ id, game: 'orchard', buy: 'bonus', count: 2 });
  await winPrize(manager, id);
  return id;
}

/** Longer than the journal's batch window. */
const journaled = () => setTimeout(3000);

let house = await folder.serve();
await publishSlot(house, 'orchard', DRESSED_ORCHARD);
await visit(house, 'Walt');
await house.manager.removePlayer({ id: await visit(house, 'Gone') });
const withProfile = (displayName, ref) => house.manager.addWalkIn({ profile: { displayName, ref } });
await withProfile('Zoë Keptname', 'B-1042');
const erased = await withProfile('Erika Erasedname', 'B-7731');
await house.end();

house = await folder.serve();
await journaled();
command('archive', '--url', house.url, '--out', inFixture('archive'));
const feedCursor = (await house.manager.getFeed({ start: 'now' })).cursor;
await house.manager.eraseProfile({ id: erased.player.id });
await visit(house, 'Misaki');
await journaled();
const { manager } = house;
const said = {
  players: await manager.listPlayers(),
  prizeTotals: await manager.getPrizeTotals(),
  keys: await manager.getKeys(),
  checkpoint: await manager.getCheckpoint(),
  feedCursor,
  feed: (await manager.getFeed({ cursor: feedCursor })).items.map(({ hash }) => hash),
};
command('archive', '--url', house.url, '--out', inFixture('archive'));
command('export', '--url', house.url, '--out', inFixture('export.jsonl'));
await house.end();
keepFolder('stopped');
command('backup', '--data', folder.path, '--out', inFixture('house.backup'));

// The same house later on, killed before its last commits were journaled.
house = await folder.serve();
await visit(house, 'Later');
await house.end();
house = await folder.serve();
const lastReceipt = (await house.manager.removePlayer({ id: await visit(house, 'Last') })).receipt;
await house.end('SIGKILL');
keepFolder('killed');

writeFileSync(inFixture('said.json'), `${JSON.stringify({ ...said, lastReceipt }, null, 2)}\n`);
await folder.discard();
