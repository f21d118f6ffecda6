import { expect, test } from 'vitest';
import { runCli, scratchFolder } from '../../support/cli.ts';
import { testHouse, winPrize } from '../../support/house.ts';
import { rulesWith } from '../../support/player.ts';

const LIST = 'Badge,Name\n1,"Müller, Anna (Acme)"\n,Anna\n,Anna\n2,Bo\n2,Cy\n2,BO\n,Old Hand\n';

test('with privateNames a list is imported by profile, once, and a report shows the names only when given a server', async () => {
  const house = await testHouse();
  const { manager } = house;
  const { file } = scratchFolder();
  const run = (...args) => runCli(args, { env: { REEL_LEDGER_URL: house.url } });
  const importList = (text) =>
    run('players', 'import', file('list.csv', text), '--column', 'Name', '--ref-column', 'Badge');
  expect(await importList(LIST)).toMatchObject({ code: 2, stderr: expect.stringContaining('"privateNames": true') });
  await manager.addWalkIn({ name: 'Old Hand' });
  await manager.publishRules({ revision: 0, rules: rulesWith({ privateNames: true }) });

  const first = await importList(LIST);
  expect(first.stdout).toContain('Line 6: refused "Cy". The reference 2 is already that of line 5.');
  expect(first.stdout).toContain('4 added, 1 already there, 1 repeated, 1 refused.');
  expect((await importList(`${LIST},Anna\n`)).stdout).toContain('1 added, 5 already there, 1 repeated, 1 refused.');
  expect((await importList('Badge,Name\n1,Dee\n,Bo\n9,Old Hand\n')).stdout).toMatch(
    /Bo is already there\n.*already that of "Müller, Anna \(Acme\)".\n.*may be the same person.*\n0 added/,
  );
  const { items } = await manager.listPlayers({ search: 'anna' });
  expect(items).toHaveLength(4);

  await winPrize(manager, items.find(({ profile }) => profile.ref === '1').id);
  const history = await house.exported();
  expect(history).not.toMatch(/Anna|Müller/);
  const owed = ['report', file('house.jsonl', history), '--section', 'owed'];
  expect((await run(...owed)).stdout).not.toContain('Müller');
  expect((await run(...owed, '--url', house.url, '--player', '1')).stdout).toContain('Müller, Anna (Acme)');
  expect(await run('export', '--player', 'Anna', '--out', '-')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('3 players are called'),
  });
});

test('a second import does not bring back someone who was erased, by profile or by name, even at once', async () => {
  // No view hears of the erasure.
  const house = await testHouse({ feed: false });
  const { manager } = house;
  await manager.publishRules({ revision: 0, rules: rulesWith({ privateNames: true }) });
  const importList = (input, ...flags) => runCli(['players', 'import', '-', '--url', house.url, ...flags], { input });
  const shown = async () => (await manager.listPlayers()).items.flatMap(({ profile }) => profile?.displayName ?? []);
  const stderr = expect.stringContaining('Delete the lines of anyone who asked to be erased');
  await importList('Ida Moss\nJo Birch\n');
  await manager.eraseProfile({ id: (await manager.listPlayers({ search: 'Moss' })).items[0].id });

  expect(await importList('Ida Moss\nJo Birch\n')).toMatchObject({ code: 2, stderr });
  expect(await shown()).toEqual(['Jo Birch']);
  expect(await importList('Ida Moss\n', '--dry-run')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('would add Ida'),
    stderr,
  });
  expect((await importList('Jo Birch\n')).stdout).toContain('0 added, 1 already there');
  expect((await importList('Jo Birch\nKai Reed\n', '--none-erased')).stdout).toContain('1 added, 1 already there');

  await manager.publishRules({ revision: 1, rules: rulesWith({}) });
  expect(await importList('Ida Moss\n')).toMatchObject({ code: 2, stderr });
  expect(await house.exported()).not.toContain('Moss');
});

test('nor does it after the erasure of a profile that was given to a player with a name', async () => {
  const { manager, url, booked } = await testHouse();
  const { id } = (await manager.addWalkIn({ name: 'Guest 7' })).player;
  await manager.setProfile({ id, displayName: 'Ida Moss' });
  await manager.eraseProfile({ id });
  await booked();
  expect(await runCli(['players', 'import', '-', '--url', url], { input: 'Ida Moss\n' })).toMatchObject({ code: 2 });
});

test.each([
  ['0041', '41'],
  ['41', '0041'],
])('after the badge %s, a list with %s adds nobody, unless they are said to differ', async (first, second) => {
  const house = await testHouse();
  await house.manager.publishRules({ revision: 0, rules: rulesWith({ privateNames: true }) });
  const command = ['players', 'import', '-', '--column', 'Name', '--ref-column', 'Badge', '--url', house.url];
  const importBadge = (badge, ...flags) => runCli([...command, ...flags], { input: `Name,Badge\nIda Moss,${badge}\n` });
  const badges = async () => (await house.manager.listPlayers()).items.map(({ profile }) => profile.ref).sort();
  await importBadge(first);
  expect(await importBadge(second)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(`probably already there, as "Ida Moss" with the reference ${first}.`),
  });
  expect(await badges()).toEqual([first]);

  expect((await importBadge(second, '--exact-refs')).code).toBe(0);
  expect((await importBadge(second)).stdout).toContain('0 added, 1 already there, 0 refused.');
  expect(await badges()).toEqual(['0041', '41']);
  expect(await house.exported()).not.toContain('Moss');
});

test("a report flags a manager's grant to their own player, lists what staff did, and can skip idle players", async () => {
  const house = await testHouse();
  const { manager } = house;
  for (const { player } of [await manager.enrol({ name: 'Mia' }), await house.as('ann').enrol({ name: 'Ann' })]) {
    await manager.grantCredit({ id: player.id, amountCents: 500, reason: 'Luck' });
  }
  await manager.addWalkIn({ name: 'Idle' });
  await manager.restock({ prize: 6, quantity: 1 });
  const path = scratchFolder().file('house.jsonl', await house.exported());

  const { stdout } = await runCli(['report', path, '--skip-idle']);
  expect(stdout.match(/.*own player.*/gi)).toEqual([
    expect.stringMatching(/Mia .* OWN PLAYER/),
    'Warning: mia granted $5.00 to their own player, Mia, at version 2.',
  ]);
  expect(stdout).not.toContain('Idle');
  const events = (await runCli(['report', path, '--section', 'events'])).stdout;
  expect(events.match(/mia .*/g)).toEqual(
    [
      /CreditGranted +Mia .*amount=\$5.00 reason=Luck/,
      /CreditGranted +Ann/,
      /PrizesRestocked .*prize=6 quantity=1/,
    ].map((line) => expect.stringMatching(line)),
  );
});

test('the terminal game joins by profile, and explains a limit and a break', async () => {
  const house = await testHouse();
  await house.manager.publishRules({ revision: 0, rules: rulesWith({ privateNames: true, maxStakeCents: 50 }) });
  const play = async (input) =>
    (await runCli(['play', '--url', house.url, '--as', 'ann', '--name', 'Anna'], { input })).stdout;
  expect(await play('1\n5\n3\n')).toMatch(/over the house's limit of \$0.50 a spin.\nNothing was staked. Choose 2/);
  expect(await house.as('ann').getProfile({ id: 'me' })).toEqual({ displayName: 'Anna' });
  await house.as('ann').startBreak({ id: 'me', days: 1 });
  expect(await play('3\n4\n')).toMatch(/on a break until .*\nYou can play again from .*\nChoose 4[\s\S]*Goodbye/);
});

test('odds suggests settings for a stock', async () => {
  const { stdout } = await runCli([
    'odds',
    '--games',
    '10',
    '--visitors',
    '2000',
    '--stock',
    '2000,2000,2000,2000,2000,0',
  ]);
  expect(stdout).toMatch(/Bicycle +0 +withdrawn/);
  expect(stdout).toContain('{"minGames":10,"maxGames":10,"winsNeeded":[1,2,3,4,5,null]}');
});
