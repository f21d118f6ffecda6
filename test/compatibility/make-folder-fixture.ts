// Has a release's own `serve` make a data folder, and keeps it with what that release said of it:
//   npx tsx test/compatibility/make-folder-fixture.ts NAME PATH/TO/dist/cli.js
// It will not write over a fixture. What a release has no route or command for is left out.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { dataFolder } from '../process/serve-process.ts';
import { winPrize } from '../support/house.ts';
import { fixtureUrl } from './table-dump.ts';

const [name, cli] = process.argv.slice(2);
if (!cli) throw new Error("Name the fixture, and the release's built command.");
const inFixture = (file) => fileURLToPath(fixtureUrl(`folders/${name}/${file}`));
mkdirSync(inFixture(''));

const folder = dataFolder(cli, []);
const command = (...args) => spawnSync(process.execPath, [cli, ...args], { stdio: 'inherit' });
const ifKnown = (request) =>
  request.catch((error) => ([400, 404].includes(error.status) ? null : Promise.reject(error)));
const keepFolder = (as) =>
  cpSync(folder.path, inFixture(as), { recursive: true, filter: (path) => !basename(path).startsWith('LOG') });

async function visit({ manager }, name) {
  const { id } = (await manager.addWalkIn({ name }, { key: `add-${name}` })).player;
  await manager.addMoney({ id, amountCents: 1000 });
  for (const game of ['bandit', 'classic']) await manager.spin({ id, game });
  await winPrize(manager, id);
  return id;
}

/** Longer than the journal's batch window. */
const journaled = () => setTimeout(3000);

let house = await folder.serve();
await visit(house, 'Walt');
await house.manager.removePlayer({ id: await visit(house, 'Gone') });
const withProfile = (displayName, ref) => ifKnown(house.manager.addWalkIn({ profile: { displayName, ref } }));
await withProfile('Zoë Keptname', 'B-1042');
const erased = await withProfile('Erika Erasedname', 'B-7731');
await house.end();

// A second start moves the first one's writes to another kind of file.
house = await folder.serve();
await journaled();
const feedCursor = (await ifKnown(house.manager.getFeed({ start: 'now' })))?.cursor;
if (erased) await house.manager.eraseProfile({ id: erased.player.id });
await visit(house, 'Misaki');
await journaled();
const { manager } = house;
const said = {
  players: await manager.listPlayers(),
  prizeTotals: await manager.getPrizeTotals(),
  keys: await ifKnown(manager.getKeys()),
  feedCursor,
  feed: feedCursor && (await manager.getFeed({ cursor: feedCursor })).items.map(({ hash }) => hash),
};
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
