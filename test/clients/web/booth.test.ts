import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { SYMBOLS } from '../../../domain/games/reels.ts';
import { REVISION_0 } from '../../../domain/rules/document.ts';
import {
  atRest,
  button,
  choosePlayer,
  downloaded,
  eventually,
  expectUsable,
  field,
  houseWithPages,
  inBrowser,
  meters,
  playUntilPrize,
  shows,
  symbols,
  tableRows,
  visit,
} from '../../support/browser.ts';
import { winPrize } from '../../support/house.ts';

const NAMES = REVISION_0.rules.prize.names;

const deskButtons = (page) => page.locator('.desk-buttons > button').allTextContents();

async function expectSettlement(page, { average, flips, wins }) {
  const settlement = field(page, 'End of the turn');
  await shows(settlement, `an average of ${average},`);
  expect(await settlement.locator('.coin').allTextContents()).toEqual(flips.map((flip) => (flip ? 'Win' : 'Lose')));
  const climb = Array.from({ length: wins }, (_, index) => Math.min(index + 1, 6));
  const steps = await settlement
    .locator('.ladder li')
    .evaluateAll((all) => all.map((step) => [step.querySelector('img').getAttribute('src'), step.textContent]));
  expect(steps).toEqual(
    climb.map((prize, index) => [`/art/prize${prize}.svg`, `Win ${index + 1} ${NAMES[prize - 1]}`]),
  );
  await shows(settlement, wins > 0 ? `Your prize: ${NAMES[climb.at(-1) - 1]}` : '0 wins No prize this time');
}

inBrowser('the prize booth', () => {
  test('an attendant adds a player, who plays a turn across a reload, and saves the list', async () => {
    const house = await houseWithPages();
    const page = await visit(house, 'attendant', 'booth');
    await eventually(() => deskButtons(page)).toEqual([
      'Add Player',
      'New Player',
      'Player Report',
      'Prize Totals',
      'Open Turns',
      'Prizes Owed',
      'Save Data/Clear List',
      'Exit',
    ]);
    await button(page, 'Add Player').click();
    await page.keyboard.type("Zoë O'Neil\n");
    await shows(page.locator('.display'), "Welcome, Zoë O'Neil!");
    const player = await house.manager.getPlayer({ id: (await house.manager.listPlayers()).items[0].id });

    for (const typed of ['0', '2.5', 'three', '1001', '']) {
      await field(page, 'Number of games').fill(typed);
      await button(page, 'Play').click();
      await shows(page.locator('.display'), 'The number of games must be a whole number from 1 to 1,000.');
    }
    expect(await house.events(player, 'TurnStarted')).toEqual([]);

    await field(page, 'Number of games').fill('3');
    let total = 0;
    for (const left of [2, 1, 0]) {
      await atRest(page);
      await page.keyboard.press('Enter');
      await shows(page.locator('.display'), left > 0 ? `${left} game${left > 1 ? 's' : ''} to go` : 'the last game');
      const spun = (await house.events(player, 'Spun')).at(-1);
      total += spun.points;
      expect(await meters(page)).toEqual({ Points: `${spun.points}`, Total: `${total}`, 'Games left': `${left}` });
      expect(await symbols(page)).toEqual(spun.reels[0].map((symbol) => SYMBOLS[symbol]));
      if (left !== 2) continue;
      await page.reload();
      await shows(page.locator('.display'), '2 games to go');
      await field(page, 'Number of games').focus();
    }
    const [turn] = await house.events(player, 'TurnFinished');
    await expectSettlement(page, turn);
    await button(page, 'Play').click();
    await shows(page.locator('.display'), 'That turn is over.');
    expect(await house.events(player, 'TurnStarted')).toHaveLength(1);

    await button(page, 'New Player').click();
    await shows(page.locator('.display'), 'Step right up!');
    expect(await page.getByRole('combobox').inputValue()).toBe('');
    await page.reload();
    const prize = NAMES[Math.min(turn.wins, 6) - 1];
    await eventually(() => tableRows(page, 'List of results')).toEqual([
      ["Zoë O'Neil", '3', `${turn.average}`, `${turn.wins}`, prize ?? 'None'],
    ]);
    const csv = await downloaded(page, button(page, 'Save Data/Clear List'));
    expect(parse(csv, { bom: true, columns: true })).toMatchObject([
      {
        name: "Zoë O'Neil",
        games: '3',
        points: `${total}`,
        wins: `${turn.wins}`,
        prize: prize ?? '',
        playerId: player.id,
      },
    ]);
    await field(page, 'List of results').waitFor({ state: 'detached' });
    await button(page, 'Exit').click();
    await page.getByRole('heading', { name: 'Pick a game' }).waitFor();
  });

  test('an account plays its own turns, and climbs to the prize in the log', async () => {
    const house = await houseWithPages();
    await house.publish(({ prize }) => Object.assign(prize, { maxGames: 1 }));
    const { player } = await house.account.enrol({ name: 'Ann' });
    const page = await visit(house, 'player', 'booth');
    await eventually(() => deskButtons(page)).toEqual(['New Player', 'Player Report', 'Save Data/Clear List', 'Exit']);
    let turn = { wins: 0 };
    for (let turns = 1; turns <= 50 && turn.wins === 0; turns++) {
      if (turns > 1) await button(page, 'Another turn').click();
      await button(page, 'Play').click();
      await eventually(() => tableRows(page, 'List of results')).toHaveLength(turns);
      turn = (await house.events(player, 'TurnFinished')).at(-1);
      await expectSettlement(page, turn);
    }
    expect(turn.wins).toBeGreaterThan(0);
    await expectUsable(page);

    await house.publish(({ prize }) => Object.assign(prize, { turnsPerDay: 1 }));
    await button(page, 'Another turn').click();
    await button(page, 'Play').click();
    await shows(page.locator('.display'), "Ann has used the day's turns");
  });

  test("a reload during a turn's last game ends with its flips and prize on show, and its row in the list", async () => {
    const house = await houseWithPages();
    await house.publish(({ prize }) => Object.assign(prize, { maxGames: 1 }));
    const { player } = await house.account.enrol({ name: 'Ann' });
    const page = await visit(house, 'player', 'booth');
    await shows(page.locator('.display'), 'A turn has 1 game.');
    expect(await field(page, 'Number of games').count()).toBe(0);
    await page.route('**/spins', (route) => route.fetch(), { times: 1 });
    await button(page, 'Play').click();
    await eventually(() => house.events(player, 'TurnFinished')).toHaveLength(1);
    await page.reload();
    await expectSettlement(page, (await house.events(player, 'TurnFinished'))[0]);
    const [{ reels }] = await house.events(player, 'Spun');
    expect(await symbols(page)).toEqual(reels[0].map((symbol) => SYMBOLS[symbol]));
    expect(await tableRows(page, 'List of results')).toHaveLength(1);

    await button(page, 'Play').click();
    await shows(page.locator('.display'), 'That turn is over.');
    expect(await field(page, 'End of the turn').count()).toBe(1);
    expect(await house.events(player, 'TurnStarted')).toHaveLength(1);
  });

  test('nobody stays seated while the box shows another name', async () => {
    const house = await houseWithPages();
    for (const name of ['Amara', 'Dolores']) await house.manager.addWalkIn({ name });
    const page = await visit(house, 'attendant', 'booth');
    await choosePlayer(page, 'Amara');
    await page.getByRole('combobox').fill('Dol');
    await page.keyboard.press('Escape');
    await shows(page.locator('.display'), 'Welcome, Amara!');
    await page.getByRole('combobox').fill('Dolores');
    await page.locator('.display').click();
    await shows(page.locator('.picker'), 'Nobody is chosen yet.');
    expect(await button(page, 'Play').count()).toBe(0);
    await page.getByRole('combobox').press('Enter');
    await shows(page.locator('.display'), 'Welcome, Dolores!');
  });

  test('the longest names of players and prizes still fit a phone', async () => {
    const house = await houseWithPages();
    const name = 'W'.repeat(40);
    await house.publish(({ prize }) => Object.assign(prize, { maxGames: 1, names: Array(6).fill(name) }));
    await house.account.enrol({ name });
    const page = await visit(house, 'player', 'booth');
    await playUntilPrize(page);
    await shows(field(page, 'End of the turn'), `Your prize: ${name}`);
    await expectUsable(page);
    await button(page, 'Exit').click();
    await shows(page.locator('.lobby'), name);
    await expectUsable(page);
  });

  test('the combo box holds a page of a long roster, and finds any name from the keyboard', async () => {
    const house = await houseWithPages();
    const names = [...Array.from({ length: 32 }, (_, number) => `Guest ${number}`), 'Zack', 'Zoë'];
    await Promise.all(names.map((name) => house.manager.addWalkIn({ name })));
    await house.account.enrol({ name: 'Yves' });
    const page = await visit(house, 'attendant', 'booth');
    await page.getByRole('combobox').press('ArrowDown');
    await shows(page.locator('.popup'), 'There are more. Type to narrow the list.');
    expect(await page.getByRole('option').count()).toBe(30);
    await expectUsable(page);
    await page.keyboard.type('z');
    await eventually(() => page.getByRole('option').allInnerTexts()).toEqual(['Zack', 'Zoë']);
    for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
    await shows(page.locator('.display'), 'Welcome, Zoë!');

    await page.getByRole('combobox').fill('Q');
    await shows(page.locator('.popup'), 'Nobody has a name like that.');
    await choosePlayer(page, 'Yves');
    await shows(page.locator('.warning'), 'Yves has an account, and nobody else can play for them.');
    expect(await button(page, 'Play').count()).toBe(0);
  });

  test('a manager reads a report, and resets the totals and removes a player only after confirming', async () => {
    const house = await houseWithPages();
    const { player } = await house.manager.addWalkIn({ name: 'Walt' });
    const { prize } = await winPrize(house.manager, player.id);
    await house.caughtUp();
    const page = await visit(house, 'manager', 'booth');
    await choosePlayer(page, 'Walt');

    await button(page, 'Player Report').click();
    await shows(page.getByRole('dialog'), `${NAMES[prize - 1]} 1 won, 0 handed over`);
    await expectUsable(page);
    await page.keyboard.press('Escape');
    await eventually(() => page.locator(':focus').textContent()).toBe('Player Report');

    await button(page, 'Prize Totals').click();
    await eventually(() => tableRows(page, 'Prize totals')).toEqual(
      NAMES.map((name, index) => [name, index + 1 === prize ? '1' : '0']),
    );
    await button(page, 'Reset totals').click();
    await expectUsable(page);
    await page.keyboard.press('Enter');
    await button(page, 'Reset totals').click();
    expect((await house.manager.getPrizeTotals()).resetAt).toBeNull();
    await button(page, 'Reset to zero').click();
    await eventually(() => tableRows(page, 'Prize totals')).toEqual(NAMES.map((name) => [name, '0']));
    expect(await house.events({ stream: 'prizes' }, 'PrizeTotalsReset')).toHaveLength(1);
    await button(page, 'Close').click();

    await button(page, 'Remove Player').click();
    await shows(page.getByRole('dialog'), 'Remove Walt?');
    expect(await house.events(player, 'PlayerRemoved')).toEqual([]);
    await button(page, 'Remove for good').click();
    await shows(page.locator('.warning'), 'Walt was removed');
    expect(await house.events(player, 'PlayerRemoved')).toHaveLength(1);
  });
});
