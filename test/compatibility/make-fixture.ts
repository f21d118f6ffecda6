// Has a real house play every kind of event, and keeps what it stored: npx tsx test/compatibility/make-fixture.ts NAME
// Run it once for each new stored format. It will not write over a fixture, since houses in that format exist.
import { mkdirSync, writeFileSync } from 'node:fs';
import { newKey } from '../../api/client/client.ts';
import { REVISION_0 } from '../../domain/rules/document.ts';
import { DerivedTable } from '../../functions/core/derived-table.ts';
import { Journal } from '../../functions/core/journal/journal.ts';
import { RosterTable } from '../../functions/store/roster-table.ts';
import { rebuild, SECRET, startHouse, winPrize } from '../support/house.ts';
import { playLaterEvents } from '../support/later-events.ts';
import { HARBOUR, publishSlot } from '../support/slots.ts';
import { DICE, DICE_HOUSE, publishSections } from '../support/studio.ts';
import { alterSnapshot } from '../support/tampering.ts';
import { fixtureSlots } from './fixture-slots.ts';
import { dumpTables, fixtureUrl } from './table-dump.ts';

const [name] = process.argv.slice(2);
if (!name) throw new Error('Name the fixture, such as format-2.');
mkdirSync(fixtureUrl(name));

const house = await startHouse({ seed: name, definition: DICE_HOUSE });
house.clock.frozenAt = '2026-12-24T18:00:00.000Z';
const { manager } = house;
const exchanges = [];

/** A request that must get this same answer for ever. */
async function keep(caller, method, path, body = undefined, key = newKey()) {
  house.clock.offsetMs += 1000;
  const answer = await house.as(...caller).send(method, path, body, { 'idempotency-key': key });
  if (answer.status >= 300) throw new Error(answer.text);
  exchanges.push({ caller, method, path, body, key, status: answer.status, answer: answer.body });
  return answer.body;
}
const [ZOE, MIA] = [['zoe'], ['mia', 'manager']];

const zoe = (await keep(ZOE, 'POST', '/players/me', { name: 'Zoë O’Hara' })).player.id;
await keep(ZOE, 'POST', '/players/me/deposits', { amountCents: 2500 }, 'a-key-of-her-own');
await keep(ZOE, 'PUT', '/players/me/bet', { amountCents: 250 });
await keep(ZOE, 'POST', '/players/me/spins', { game: 'bandit' });
await keep(ZOE, 'POST', '/players/me/spins', { game: 'classic' });
await keep(ZOE, 'POST', '/players/me/seed-rotations', { clientSeed: 'Zoë’s 🎰' });
await house.as(...ZOE).send('POST', '/players/me/cash-outs');
await keep(MIA, 'POST', `/players/${zoe}/grants`, { amountCents: 500, reason: 'Birthday' });
const { prize } = await winPrize(house.as(...ZOE), zoe);
await keep(MIA, 'POST', `/players/${zoe}/redemptions`, { prize, note: 'At the desk' });
await house.booked();
await keep(MIA, 'POST', '/prize-totals/restocks', { prize, quantity: 12 });
await keep(MIA, 'POST', '/prize-totals/resets');

const { rules } = REVISION_0;
const prizeRules = { ...rules.prize, turnsPerDay: 50, timeZone: 'Europe/Paris' };
const fair = { ...rules, bandit: { open: true, pairPays: 0, triplePays: 6 }, prize: prizeRules };
await keep(MIA, 'PUT', '/games', { revision: 0, rules: fair });

// Seeds from a retired key and from the current one, a removed player, a prize owed, and a turn left open.
house.secret.text = JSON.stringify({
  current: 'the second secret that only these tests use',
  first: JSON.parse(SECRET).current,
});
house.clock.offsetMs += 600_000;
const gone = (await keep(MIA, 'POST', '/players', { name: 'Straße' })).player.id;
await keep(MIA, 'POST', `/players/${gone}/deposits`, { amountCents: 300 });
await keep(MIA, 'DELETE', `/players/${gone}`);
await winPrize(manager, (await keep(MIA, 'POST', '/players', { name: '美咲' })).player.id);
await keep(ZOE, 'POST', '/players/me/deposits', { amountCents: 1000 });
await keep(ZOE, 'POST', '/players/me/spins', { game: 'bandit' });
await keep(ZOE, 'POST', '/players/me/turns', { games: 2 });
await keep(ZOE, 'POST', '/players/me/spins', { game: 'prize' });

await keep(MIA, 'PUT', '/slots/harbour', { revision: 0, open: true, definition: HARBOUR });
await keep(ZOE, 'POST', '/players/me/spins', { game: 'harbour', coinCents: 5, count: 20 });
await keep(ZOE, 'POST', '/players/me/spins', { game: 'classic', count: 3 });
await keep(MIA, 'POST', `/players/${zoe}/grants`, { amountCents: 100_000, reason: 'To try each game' });
for (const [game, definition] of Object.entries(fixtureSlots())) {
  // Its answer is not kept, since a later release may simulate the odds more closely.
  await publishSlot(house, game, definition);
  await house.as(...ZOE).spin({ id: 'me', game, count: 8 });
  await keep(ZOE, 'POST', '/players/me/spins', { game, buy: Object.keys(definition.buys ?? {})[0] });
}
await publishSections(manager, { [DICE]: { open: true, pays: 5 } });
await keep(ZOE, 'POST', '/players/me/spins', { game: DICE, choice: { face: 6 }, stakeCents: 50, count: 6 });
await keep(ZOE, 'POST', '/players/me/seed-rotations', { clientSeed: 'after the slots' });
await keep(ZOE, 'POST', '/players/me/spins', { game: 'orchard', coinCents: 25 });
await keep(MIA, 'GET', '/slots');
const lucky = (await keep(MIA, 'POST', '/players', { name: 'lucky_777' })).player.id;
house.clock.offsetMs += 86_400_000;
await keep(MIA, 'POST', `/players/${lucky}/cash-outs`);
house.clock.offsetMs -= 86_400_000;
await keep(MIA, 'POST', `/players/${lucky}/clock-corrections`, { reason: 'A day ahead' });
await keep(MIA, 'DELETE', `/players/${lucky}`);
const cy = await playLaterEvents(house);
await keep(MIA, 'GET', `/players/${cy}`);
await manager.setProfile({ id: zoe, displayName: 'Zoë, at last' });
await keep(ZOE, 'GET', '/players/me/profile');
await alterSnapshot(house, `player-${zoe}`, 7, { betCents: 7 });
await rebuild(house);

// A claim on a name, whose handler got no further.
house.wire.around = (call, send) => (call.Item?.commit ? Promise.reject(new Error('Stopped here.')) : send());
await manager.addWalkIn({ name: 'Halfway' }).catch(() => {});
house.wire.around = (_, send) => send();
if ((await new RosterTable(house.storage.roster).get('halfway'))?.settled !== false)
  throw new Error('No claim was left.');

await house.booked();
await new Journal(new DerivedTable(house.storage.derived)).noteRestore(name, house.clock.now().toISOString());
for (const path of [
  '/games',
  '/leaderboards/biggest-win',
  '/views/spin-counts/rows',
  '/feed?limit=2',
  '/players',
  '/prize-totals',
  '/open-turns',
  '/owed-prizes',
  `/players/${zoe}/report`,
  `/players/${zoe}/turns`,
]) {
  await keep(MIA, 'GET', path);
}

const write = (file, text) => writeFileSync(fixtureUrl(`${name}/${file}`), text);
write('tables.jsonl', await dumpTables(house));
write('export.jsonl', await house.exported({ journal: true }));
write('checkpoint.txt', await manager.getCheckpoint());
write('keys.json', `${JSON.stringify(await manager.getKeys())}\n`);
write('house-secret.json', `${house.secret.text}\n`);
write('exchanges.jsonl', exchanges.map((exchange) => `${JSON.stringify(exchange)}\n`).join(''));
await house.stop();
