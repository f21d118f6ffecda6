import { expect, test } from 'vitest';
import { lineName, SEED_RENEWED } from '../../../clients/sentences.ts';
import { verify } from '../../../domain/audit/verify.ts';
import { SYMBOLS } from '../../../domain/games/reels.ts';
import { dollars } from '../../../domain/money.ts';
import { REVISION_0 } from '../../../domain/rules/document.ts';
import { runCli, spawnCli, startCli } from '../../support/cli.ts';
import { fileOf, testHouse } from '../../support/house.ts';
import { winsOf } from '../../support/player.ts';

const play = (house, choices, ...flags) =>
  runCli(['play', '--url', house.url, ...flags], { input: choices.join('\n') });

async function eventsOf(house, subject = 'terminal') {
  const { stream } = await house.as(subject).getPlayer({ id: 'me' });
  return (await house.commits(stream)).flatMap(({ events }) => events);
}

/** The answer to each choice, up to the next menu. */
const answersIn = (stdout) => stdout.split(/Your choice: .*\n/).slice(1);

test('every grid, winning line and balance on the screen is the one in the log', async () => {
  const house = await testHouse();
  const choices = ['1', '$12,50', '2', '.5', ...Array(20).fill('3'), '4', '3'];
  const { code, stdout, stderr } = await play(house, choices, '--name', 'Ann');
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  expect(stdout).toMatch(
    /^Welcome.*Ann.*\nHow to win[\s\S]*Your bet is \$1\.00\.\n\nWallet \$100\.00 +Machine \$0\.00/,
  );

  const [added, changed, ...rest] = answersIn(stdout);
  expect(added).toContain('The machine holds $12.50 and your wallet $87.50.');
  expect(changed).toContain('Your bet is now $0.50, and holds until changed.');
  const spins = (await eventsOf(house)).filter(({ type }) => type === 'Spun');
  expect(spins).toHaveLength(20);
  let machineCents = 1250;
  for (const [index, spun] of spins.entries()) {
    machineCents += spun.winCents - 50;
    const shown = rest[index];
    const grid = shown.match(/^\|.*/gm);
    expect(grid.map((row) => row.match(/\w+/g))).toEqual(spun.reels.map((row) => row.map((symbol) => SYMBOLS[symbol])));
    expect(new Set(grid.flatMap((row) => row.split('|').slice(1, -1)).map((cell) => cell.length)).size).toBe(1);
    expect([...shown.matchAll(/^(.*): \d x \w+ pays (.*)/gm)].map(([, line, amount]) => [line, amount])).toEqual(
      winsOf(spun, REVISION_0.rules).map((win) => [lineName(win.line), dollars(win.winCents)]),
    );
    expect(shown).toMatch(/^The game is starting/);
    expect(shown).toContain(spun.winCents > 0 ? `You won ${dollars(spun.winCents)} in total` : 'lost, try again');
    expect(shown).toContain(`Wallet $87.50   Machine ${dollars(machineCents)}   Bet $0.50\n1) Add money`);
  }
  expect(rest.at(-1)).toContain(`You won ${dollars(machineCents - 1250)}. ${dollars(machineCents)} was paid`);
});

test('a slip is explained, changes nothing, and brings the menu back', async () => {
  const house = await testHouse();
  const slips = [
    [['3'], 'The machine holds too little'],
    [['\x1b[2J5'], 'not on the menu'],
    [[''], 'not on the menu'],
    [['1', '100.01'], 'You do not have $100.01'],
    [['1', '1,000'], 'could be thousands or a decimal'],
    [['1', '-5'], 'below zero'],
    [['2', '0'], 'above zero.\nYour bet remains unchanged at $1.00'],
    [['2', '0.005'], 'whole cents'],
    [['2', '1000000.01'], 'The most allowed is $1,000,000.00'],
  ];
  const { stdout } = await play(
    house,
    slips.flatMap(([typed]) => typed),
  );
  expect(answersIn(stdout)).toEqual(slips.map(([, sentence]) => expect.stringContaining(sentence)));
  for (const answer of answersIn(stdout)) expect(answer).toContain('Wallet $100.00   Machine $0.00   Bet $1.00\n1) ');
  expect(stdout).not.toContain('\x1b');
  expect((await eventsOf(house)).map(({ type }) => type)).toEqual(['PlayerAdded', 'SeedRotated']);
});

test("the end of input loses nothing, and a script's first line is not taken for a name", async () => {
  const house = await testHouse();
  expect(await play(house, ['\uFEFF1\r', '7\r', '2'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('the machine keeps your $7.00'),
  });
  expect((await play(house, ['4'])).stdout).toContain('You broke even. $7.00 was paid to your wallet.');

  const [added, rotated, ...rest] = await eventsOf(house);
  expect(added.name).toMatch(/^Guest \w+$/);
  expect(rotated.clientSeed).not.toBe(added.clientSeed);
  expect(rest.map(({ type }) => type)).toEqual(['MoneyAdded', 'CashedOut']);
});

test('a person is asked for a name until one will do', async () => {
  const house = await testHouse();
  await house.manager.addWalkIn({ name: 'Ann' });
  const { child, shows, ended } = startCli(['play', '--url', house.url], { terminal: true });
  for (const [awaited, typed] of [
    [/What is your name/, 'ann'],
    [/taken|already/, 'Ann!'],
    [/A name may hold only/, 'Annie'],
    [/Welcome.*Annie[\s\S]*Your choice/, '\x03'],
  ]) {
    await shows(awaited);
    child.stdin.write(`${typed}\r`);
  }
  expect(await ended).toMatchObject({ code: 0, stdout: expect.stringContaining('Nothing is lost') });
});

test("an attendant plays for a walk-in, and nobody plays another's wallet by mistake", async () => {
  const house = await testHouse();
  const { player } = await house.manager.addWalkIn({ name: 'Björn' });
  await play(house, ['1', '3'], '--player', 'BJÖRN');
  expect((await house.manager.getPlayer({ id: player.id })).machineCents).toBe(300);

  await house.as('terminal').enrol({ name: 'Ann' });
  expect(await play(house, ['1', '3'], '--name', 'Bob')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('already plays as Ann'),
  });
});

test('new rules are explained in mid-sitting, and a closed game still cashes out', async () => {
  const house = await testHouse();
  const publish = (revision, bandit) =>
    house.manager.publishRules({ revision, rules: { ...REVISION_0.rules, bandit } });
  const { child, shows, ended } = startCli(['play', '--url', house.url]);
  child.stdin.write('1\n5\n');
  await shows(/Added/);
  await publish(0, { open: true, pairPays: 0, triplePays: 6 });
  child.stdin.write('3\n');
  await shows(/changed its rules[\s\S]*Three of a kind pays 6 x/);
  await publish(1, { open: false, pairPays: 0, triplePays: 6 });
  child.stdin.write('3\n4\n');
  expect(await ended).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/closed bandit[\s\S]*paid to your wallet/),
  });
});

test("a manager's reveal, during a sitting or before one, brings a new client seed before the next spin", async () => {
  const house = await testHouse();
  const reveal = () => spawnCli(['reveal', '--url', house.url, '--as', 'mia']);
  const sitting = startCli(['play', '--url', house.url, '--name', 'Ann']);
  sitting.child.stdin.write('1\n10\n3\n');
  await sitting.shows(/The game is starting/);
  await reveal();
  sitting.child.stdin.end('3\n3\n');
  const told = ({ stdout }) => answersIn(stdout).map((answer) => answer.includes(SEED_RENEWED));
  expect(told(await sitting.ended).slice(1, 4)).toEqual([false, true, false]);
  await reveal();
  expect(told(await play(house, ['3', '3'])).slice(0, 2)).toEqual([true, false]);
  expect(await verify(fileOf(await house.exported()))).toMatchObject({ ok: true, steerableDraws: 0 });
});

test('a bet that a limit would refuse is not taken, and a player with no money is told who can help', async () => {
  const house = await testHouse();
  const { id } = (await house.as('terminal').enrol({ name: 'Ann' })).player;
  await house.as('terminal').setLimits({ id, maxStakeCents: 200 });
  await house.manager.chargeCredit({ id, amountCents: 10_000, reason: 'A hat' });
  const [bet, spin] = answersIn((await play(house, ['2', '5', '3'])).stdout);
  expect(bet).toContain('is over your own limit of $2.00 a spin.\nYour bet remains unchanged at $1.00.');
  expect(spin).toContain('To play on, ask a manager for more play money.');
});
