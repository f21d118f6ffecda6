// The page is one desk, and the manager's client is the other.
import { expect, test } from 'vitest';
import {
  atRest,
  button,
  choosePlayer,
  comeBack,
  eventually,
  expectUsable,
  field,
  houseWithPages,
  inBrowser,
  link,
  meters,
  pauseBetweenPresses,
  shows,
  visit,
} from '../../support/browser.ts';
import { winPrize } from '../../support/house.ts';

const ANNA = { displayName: 'Anna Quist', ref: 'B-1042' };

async function annaAtTheBooth() {
  const house = await houseWithPages();
  await house.publish((rules) => {
    rules.privateNames = true;
    rules.prize.winsNeeded = [null, null, 1, null, null, null];
  });
  const { player } = await house.manager.addWalkIn({ profile: ANNA });
  const page = await visit(house, 'attendant', 'booth');
  return { house, player, id: player.id, page, display: page.locator('.display') };
}

/** Comes back to the page until it no longer holds Anna's name or badge, in sight or not. */
const forgetsAnna = (page) =>
  eventually(async () => {
    await comeBack(page);
    return page.content();
  }).not.toMatch(/Quist|B-1042/);

inBrowser('with a second desk', () => {
  test('a Void dialog that was left open does not void the next turn', async () => {
    const { house, id, page } = await annaAtTheBooth();
    await house.manager.startTurn({ id, games: 1 });
    await house.caughtUp();
    await button(page, 'Open Turns').click();
    await page.getByRole('button', { name: 'Void the turn of' }).click();
    await field(page, 'Reason').fill('Left');
    await house.manager.spin({ id, game: 'prize' });
    await house.manager.startTurn({ id, games: 7 });
    await house.caughtUp();
    await button(page, 'Void the turn').click();
    await shows(page.getByRole('dialog'), 'had ended elsewhere, so nothing was voided.');
    await shows(page.locator('.desk-list'), '7 games');
    expect((await house.manager.getPlayer({ id })).turn).toMatchObject({ games: 7 });
  });

  test('a desk is told how its turn ended, and Play neither starts a turn nor plays in the next', async () => {
    const { house, player, id, page, display } = await annaAtTheBooth();
    const counts = () =>
      Promise.all(['TurnStarted', 'Spun'].map(async (type) => (await house.events(player, type)).length));
    async function play() {
      await button(page, 'Play').click();
      await atRest(page);
    }
    await choosePlayer(page, 'Anna');
    await play();
    await house.manager.voidTurn({ id, reason: 'Left' });
    await comeBack(page);
    await shows(display, 'This turn was voided by mia (“Left”).');
    await play();
    await page.reload();
    await shows(display, 'This turn was voided by mia');
    await play();
    expect(await counts()).toEqual([1, 1]);
    await expectUsable(page);

    await button(page, 'Another turn').click();
    await play();
    // The page has not heard of these when Play is pressed.
    await page.route(/players\/\w+$/, (route) => route.abort());
    const { prizeName = 'no prize' } = await house.manager.spin({ id, game: 'prize', count: 100 });
    await house.manager.startTurn({ id, games: 9 });
    await play();
    await shows(display, 'That turn is over, and another has begun');
    await page.unrouteAll();
    await page.route('**/commits?after*', (route) => route.fulfill({ status: 400 }), { times: 1 });
    await comeBack(page);
    await shows(display, `This turn was finished elsewhere, by mia. It won ${prizeName}.`);
    expect(await counts()).toEqual([3, 6]);
    await button(page, 'Go to the open turn').click();
    await play();
    await eventually(() => meters(page)).toMatchObject({ 'Games left': '8' });
  });

  test('Enter seats only the one player whose whole name or badge was typed', async () => {
    const { house, player, page, display } = await annaAtTheBooth();
    for (const ref of ['1', '2']) await house.manager.addWalkIn({ profile: { displayName: 'Bo', ref } });
    const [box, popup] = [page.getByRole('combobox'), page.locator('.popup')];
    for (const typed of [player.name.slice(-5, -2), '1042', 'B1042', 'Anna']) {
      await box.fill(typed);
      await box.press('Enter');
      await shows(popup, 'Nobody has exactly that name or reference.');
      await shows(page.getByRole('option'), 'Anna Quist B-1042');
    }
    await box.fill('bo');
    await box.press('Enter');
    await shows(popup, 'Several players have that name or reference.');
    await shows(display, 'Step right up!');
    // As a scanner would, with no click in between.
    await page.keyboard.type('b-1042\n');
    await shows(display, 'Welcome, Anna Quist!');
    await house.manager.removePlayer({ id: player.id });
    await house.manager.addWalkIn({ profile: { ...ANNA, displayName: 'Cy' } });
    await page.keyboard.type('B-1042\n');
    await shows(display, 'Welcome, Cy!');
  });

  test('an erased name leaves the results, an open search and every dialog', async () => {
    const { house, id, page } = await annaAtTheBooth();
    await winPrize(house.manager, id);
    await choosePlayer(page, 'Anna');
    await field(page, 'Number of games').fill('1');
    await button(page, 'Play').click();
    await shows(field(page, 'List of results'), 'Anna Quist');
    await page.getByRole('combobox').fill('Ann');
    await shows(page.getByRole('option'), 'Anna Quist');

    await house.caughtUp();
    const office = await visit(house, 'manager', 'office/players');
    await field(office, 'Find a name or a reference').fill('Ann');
    await office.getByRole('button', { name: 'Anna Quist' }).click();
    await button(office, 'Remove Player').click();
    await shows(office.getByRole('dialog'), 'Remove Anna Quist');
    const shelf = await visit(house, 'attendant', 'office/prizes');
    await house.manager.restock({ prize: 3, quantity: 9 });
    await button(shelf, 'Prizes Owed').click();
    await shelf.getByRole('button', { name: 'Hand over to' }).click();
    await pauseBetweenPresses(shelf);
    await button(shelf, 'Hand over Mug').click();
    await shows(shelf.locator('.said'), 'Mug handed over.');

    // More erasures than one read lists.
    await house.manager.eraseProfile({ id });
    for (let number = 0; number < 25; number++) {
      const { player } = await house.manager.addWalkIn({ profile: { displayName: 'Guest' } });
      await house.manager.eraseProfile({ id: player.id });
    }
    await house.caughtUp();
    for (const tab of [page, office, shelf]) await forgetsAnna(tab);
    await shows(office.locator('.roster'), 'Nobody found.');
    // Escape brings back whoever was seated, and the house cannot be asked about them.
    await page.route('**/v1/**', (route) => route.abort());
    await page.getByRole('combobox').press('Escape');
    await shows(page.locator('.display'), 'That was the last game.');
    expect(await page.getByRole('combobox').inputValue()).not.toContain('Anna');
    await office.reload();
    await field(office, 'Money games').waitFor();
    expect(await button(office, 'Add a profile').count()).toBe(0);
  });

  test('the lists tell of a removed winner, a renamed prize and a shelf that was written off', async () => {
    const { house, id, page } = await annaAtTheBooth();
    await winPrize(house.manager, id);
    await house.manager.removePlayer({ id });
    for (const quantity of [5, -5]) await house.manager.restock({ prize: 3, quantity });
    await house.publish(({ prize }) => prize.names.splice(2, 1, 'Cup'));
    await house.caughtUp();
    await link(page, 'Back office').click();
    await link(page, 'Prizes').click();
    await shows(page.locator('.run-out'), 'Cup has run out');

    await button(page, 'Prizes Owed').click();
    await shows(page.locator('.desk-list'), 'removed Mug');
    await page.getByRole('button', { name: /^Hand over to Anna Quist .*, removed$/ }).click();
    await shows(page.getByRole('dialog'), 'This player was removed');
    await field(page, 'What to give').selectOption('Cup instead');
    await expectUsable(page);
    await button(page, 'Hand over Mug').click();
    await button(page, 'Hand over anyway').click();
    await shows(page.locator('.prizes-won'), 'Mug 1 won, 1 replaced by Cup');
  });
});
