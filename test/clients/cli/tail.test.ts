import { readFileSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runCli, scratchFolder, startCli, startServe } from '../../support/cli.ts';
import { testHouse, wholeFeed } from '../../support/house.ts';

const linesOf = ({ stdout }) => stdout.split('\n').slice(0, -1);

test('prints what happens from now on, keeps text as text, and ends cleanly on Ctrl-C', async () => {
  const house = await testHouse();
  const { id, stream } = (await house.manager.addWalkIn({ name: 'Ann Lee' })).player;
  await house.booked();
  const tail = startCli(['tail', '--url', house.url]);
  await tail.shows(/Following/, 'stderr');

  const { events } = await house.manager.spin({ id, game: 'classic' });
  await house.as('eve\u009b2J\u202e', 'manager').grantCredit({ id, amountCents: 1250, reason: 'luck  by mia' });
  await house.booked();
  await tail.shows(/CreditGranted.*\n/);
  tail.child.kill('SIGINT');
  const ended = await tail.ended;
  expect(ended.code).toBe(0);
  const name = '"Ann Lee"';
  expect(linesOf(ended).map((line) => line.replace(/^\d{4}-\S+Z {2}/, ''))).toEqual([
    `${stream} v2 ${name}  Spun game=classic stake=$${(events[0].stakeCents / 100).toFixed(2)} win=$${(events[0].winCents / 100).toFixed(2)}  by mia`,
    `${stream} v3 ${name}  CreditGranted amount=$12.50 reason="luck  by mia"  by "eve\\u009b2J\\u202e"`,
  ]);
});

test('starts from the first commit, filters, and goes on from a cursor file', async () => {
  const house = await testHouse();
  const { file } = scratchFolder();
  const tail = (...flags) => runCli(['tail', '--url', house.url, '--from-start', '--no-follow', ...flags]);
  const kept = async () =>
    linesOf(await tail('--json', '--cursor-file', file('cursor'))).map((line) => JSON.parse(line));
  const { id } = (await house.manager.addWalkIn({ name: 'Ann' })).player;
  await house.manager.startTurn({ id, games: 1 });
  await house.manager.spin({ id, game: 'prize' });
  await house.booked();
  const first = await kept();
  await house.as('al', 'attendant').addWalkIn({ name: 'Bo' });
  await house.booked();
  const second = await kept();
  expect(second).toHaveLength(1);
  expect([...first, ...second]).toEqual((await wholeFeed(house.manager)).items);

  const [byType, byActor] = await Promise.all([
    tail('--type', 'TurnStarted', '--type', 'TurnFinished, CashedOut'),
    tail('--actor', 'al'),
  ]);
  expect(linesOf(byType)).toEqual([expect.stringContaining('TurnStarted'), expect.stringContaining('TurnFinished')]);
  expect(linesOf(byActor)).toEqual([expect.stringMatching(/"Bo" {2}PlayerAdded .* by al$/)]);
});

test('says what is wrong with a type, a cursor file or a role, and leaves the file alone', async () => {
  const house = await testHouse();
  const { file } = scratchFolder();
  const tail = (...flags) => runCli(['tail', '--url', house.url, ...flags]);
  const results = await Promise.all([
    tail('--type', 'spun'),
    tail('--cursor-file', file('notes.txt', 'Buy milk.\n')),
    tail('--cursor-file', file('foreign', 'WyJ4IiwxXQ\r\n')),
    tail('--cursor-file', file('missing/cursor')),
    tail('--token', await house.token('al', 'attendant')),
  ]);
  expect(results).toMatchObject([
    { code: 2, stderr: expect.stringContaining('"spun" is no type of event') },
    { code: 2, stderr: expect.stringContaining('something other than a cursor') },
    { code: 2, stderr: expect.stringContaining("no cursor of this house's feed") },
    { code: 2, stderr: expect.stringContaining('Cannot write') },
    { code: 1, stderr: expect.stringContaining('auditor') },
  ]);
  expect(readFileSync(file('notes.txt'), 'utf8')).toBe('Buy milk.\n');
});

test('a reader that has left ends it, and the cursor does not pass what nobody read', async () => {
  const house = await testHouse();
  const cursor = scratchFolder().file('cursor', '');
  await house.manager.addWalkIn({ name: 'Ann' });
  await house.booked();
  const tail = startCli(['tail', '--url', house.url, '--from-start', '--cursor-file', cursor]);
  tail.child.stdout.destroy();
  expect([(await tail.ended).code, readFileSync(cursor, 'utf8')]).toEqual([0, '']);
});

test('rides out a server that is killed and comes back with new tokens, and misses nothing', async () => {
  const { path, file } = scratchFolder();
  const first = await startServe(path);
  const tail = startCli(['tail', '--url', first.url]);
  await tail.shows(/Following/, 'stderr');
  await first.as('mia', 'manager').addWalkIn({ name: 'Before' });
  await first.stop('SIGKILL');
  await tail.shows(/No answer.*Still trying/, 'stderr');

  rmSync(file('token-key'));
  const second = await startServe(path, '--port', new URL(first.url).port);
  await second.as('mia', 'manager').addWalkIn({ name: 'After' });
  await tail.shows(/After/);
  tail.child.kill('SIGTERM');
  const ended = await tail.ended;
  expect(linesOf(ended)).toEqual([expect.stringContaining('"Before"'), expect.stringContaining('"After"')]);
  expect(ended).toMatchObject({ code: 0, stderr: expect.stringContaining('answers again') });
});
