import { expect, test } from 'vitest';
import { chooseOwnSeed } from '../../../api/client/client.ts';
import { runCli, scratchFolder, startCli } from '../../support/cli.ts';
import { testHouse } from '../../support/house.ts';
import { workbook } from '../../support/workbook.ts';

const importing = (house, file, ...flags) => ['players', 'import', file, '--url', house.url, ...flags];
const rosterOf = async (house) => (await house.manager.listPlayers({ limit: 1000 })).items;

test('an import says what became of each line, and a second one adds nobody', async () => {
  const house = await testHouse();
  await house.as('cid').enrol({ name: 'Cid' });
  const text = '\uFEFFName\r\n"Zoë"\r\n\r\nCID\r\nZOË\u200B\r\nEve\x1b[2J\r\n李雷\r\n';
  const file = scratchFolder().file('names.txt', Buffer.from(text, 'utf16le'));

  const { code, stdout, stderr } = await runCli(importing(house, file));
  expect({ code, stderr }).toEqual({ code: 1, stderr: 'Line 1 is taken as the heading.\n' });
  expect(stdout.trim().split('\n')).toEqual([
    'Line 2: added Zoë',
    'Line 4: CID is already there',
    'Line 5: ZOË is in the file twice, first on line 2',
    'Line 7: added 李雷',
    expect.stringMatching(/^Line 6: refused "Eve\\u001b\[2J"\. A name may hold only/),
    '2 added, 1 already there, 1 repeated, 1 refused.',
  ]);

  const again = JSON.parse((await runCli(importing(house, file, '--json'))).stdout);
  expect(again).toMatchObject({ added: [], refused: [{ line: 6, name: 'Eve\x1b[2J' }] });
  expect(again.alreadyThere.map(({ line }) => line)).toEqual([2, 4, 5, 7]);
  expect((await rosterOf(house)).map(({ name }) => name)).toEqual(['Cid', 'Zoë', '李雷']);
});

test('a dry run changes nothing, and the import then finishes the walk-ins whose seed was never set', async () => {
  const house = await testHouse();
  const { manager } = house;
  const walkIn = async (name) => (await manager.addWalkIn({ name })).player.id;
  await walkIn('Ann Lee');
  await manager.spin({ id: await walkIn('Bob Ray'), game: 'classic' });
  await chooseOwnSeed(manager, await walkIn('Cid Fox'));
  await house.as('dee').enrol({ name: 'Dee Orr' });
  await walkIn('Eve Ashby');
  const seeds = async () => {
    const players = await Promise.all((await rosterOf(house)).map(({ id }) => manager.getPlayer({ id })));
    return Object.fromEntries(players.map(({ name, fairness }) => [name, fairness.clientSeed]));
  };
  const before = await seeds();
  const input = 'No,First,Last\n1,Ann,Lee\n2,Bob,Ray\n3,Cid,Fox\n4,Dee,Orr\n5,Eve,Ash\n6,,';
  const run = (...flags) => runCli(importing(house, '-', '--column', 'First', '--column', 'Last', ...flags), { input });

  const dryRun = await run('--dry-run');
  expect(dryRun.stdout.trim().split('\n')).toEqual([
    'Line 2: Ann Lee is already there, and would get a client seed of their own',
    'Line 3: Bob Ray is already there, and would get a client seed of their own',
    'Line 4: Cid Fox is already there',
    'Line 5: Dee Orr is already there',
    'Line 6: would add Eve Ash',
    'Line 7: refused. The name is blank.',
    '1 to add, 4 already there, 1 refused.',
  ]);
  expect([dryRun.code, await seeds()]).toEqual([1, before]);

  await run();
  const changed = Object.entries(await seeds()).filter(([name, seed]) => seed !== before[name]);
  expect(changed.map(([name]) => name)).toEqual(['Ann Lee', 'Bob Ray', 'Eve Ash']);
});

test('an ambiguous, missing or oversized file adds nobody, until the flags settle it', async () => {
  const house = await testHouse();
  const { file } = scratchFolder();
  const input = Buffer.from('Age;Name\n30;\xc0\xed\xed\xe0\n31;\xc1\xee\xf0\xe8\xf1\n', 'latin1');
  const results = await Promise.all([
    runCli(importing(house, '-', '--encoding', 'cp1251'), { input }),
    runCli(importing(house, file('missing.txt'))),
    runCli(importing(house, file('huge.txt', 'Ann\n'.repeat(600_000)))),
  ]);
  expect(results).toEqual(
    ['several columns', 'no such file', 'the limit is 2 MB'].map((why) => ({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining(why),
    })),
  );
  expect(await rosterOf(house)).toEqual([]);

  expect((await runCli(importing(house, '-', '--encoding', 'cp1251', '--column', 'Name'), { input })).code).toBe(0);
  expect((await rosterOf(house)).map(({ name }) => name)).toEqual(['Анна', 'Борис']);
});

test('a file that is not Unicode adds nobody until its encoding is named', async () => {
  const house = await testHouse();
  const input = Buffer.from('Bj\xf6rn\r\n', 'latin1');
  expect(await runCli(importing(house, '-'), { input })).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/is not UTF-8 text.+workbook.+--encoding windows-1252/),
  });
  expect(await rosterOf(house)).toEqual([]);

  await runCli(importing(house, '-', '--encoding', 'windows-1252'), { input });
  expect((await rosterOf(house)).map(({ name }) => name)).toEqual(['Björn']);
});

test('a workbook of several sheets adds nobody until one is named', async () => {
  const house = await testHouse();
  const input = workbook({ 'Day 1': [['Name'], ['Ann']], 'Day 2': [['Name'], ['Zoë'], ['李雷']] });
  expect(await runCli(importing(house, '-'), { input })).toMatchObject({
    code: 2,
    stderr: 'Standard input has several sheets. Choose from "Day 1", "Day 2", as in --sheet "Day 1".\n',
  });
  await runCli(importing(house, '-', '--sheet', 'Day 2'), { input });
  expect((await rosterOf(house)).map(({ name }) => name)).toEqual(['Zoë', '李雷']);
});

test("Ctrl-C leaves no player with the house's client seed, and says how far it got", async () => {
  const house = await testHouse();
  const names = Array.from({ length: 5000 }, (_, index) => `Guest ${index}`).join('\n');
  const { child, shows, ended } = startCli(importing(house, scratchFolder().file('names.txt', names)));
  await shows(/Importing: \d+ of 5,000 names/, 'stderr');
  child.kill('SIGINT');

  const { code, stdout, stderr } = await ended;
  const roster = await rosterOf(house);
  expect({ code, stderr }).toEqual({ code: 130, stderr: expect.stringContaining('names to go') });
  expect(stdout).toContain(`${roster.length} added, 0 already there`);
  for (const { id } of roster) {
    const [added, rotated] = (await house.commits(`player-${id}`)).flatMap(({ events }) => events);
    expect(rotated.clientSeed).not.toBe(added.clientSeed);
  }
});

test('without the role, an import stops at once', async () => {
  const house = await testHouse();
  const flags = ['--token', await house.token('al', 'auditor')];
  const result = await runCli(importing(house, '-', ...flags), { input: 'Ann\nBob\nCid\nDee\nEve\nFay' });
  expect(result).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/6 names to go.*\n.*an attendant.*\n$/),
  });
});
