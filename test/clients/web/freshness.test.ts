import { expect, test } from 'vitest';
import {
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
  shows,
  tableRows,
  visit,
} from '../../support/browser.ts';
import { winPrize } from '../../support/house.ts';

inBrowser('what is on show', () => {
  test('is the stake that is played, though another tab changed the bet', async () => {
    const house = await houseWithPages();
    const { player } = await house.account.enrol({ name: 'Ann' });
    await house.account.addMoney({ id: 'me', amountCents: 5000 });
    const page = await visit(house, 'player', 'bandit');
    const changeBetFirst = (route) =>
      house.account.changeBet({ id: 'me', amountCents: 4000 }).then(() => route.continue());
    await page.route('**/spins', changeBetFirst, { times: 1 });
    await button(page, 'Play').click();
    await shows(page.locator('.display.refused'), '$40.00');
    expect(await meters(page)).toMatchObject({ Bet: '$40.00', Machine: '$50.00' });
    expect(await house.events(player, 'Spun')).toEqual([]);

    await house.account.changeBet({ id: 'me', amountCents: 200 });
    await comeBack(page);
    await shows(page.locator('.display'), 'Your bet is $2.00.');
  });

  test('points to money left in the bandit', async () => {
    const house = await houseWithPages();
    await house.account.enrol({ name: 'Ann' });
    await house.account.addMoney({ id: 'me', amountCents: 9000 });
    const page = await visit(house, 'player', '');
    await shows(page.locator('.lobby'), '$90.00 is still in the bandit.');
    await link(page, 'Classic').click();
    await shows(page.locator('.classic'), '$90.00 is still in the bandit.');
    await expectUsable(page);
  });

  test('in an open back office follows wins and rules, and a rename stops a restock', async () => {
    const house = await houseWithPages();
    const { player } = await house.manager.addWalkIn({ name: 'Walt' });
    const page = await visit(house, 'manager', 'office/prizes');
    await choosePlayer(page, 'Walt');
    await page.getByText('No prize won yet.').waitFor();
    const { prizeName } = await winPrize(house.manager, player.id);
    await shows(page.locator('.prizes-won'), `${prizeName} 1 won`);

    await field(page, 'Prize').selectOption('Mug');
    await field(page, 'Quantity').fill('5');
    await house.publish(({ prize }) => prize.names.reverse());
    await button(page, 'Restock').click();
    await shows(page.getByRole('status'), 'New rules have renamed Mug to T-shirt, so nothing was restocked.');
    expect(await house.events({ stream: 'prizes' }, 'PrizesRestocked')).toEqual([]);

    await link(page, 'Players').click();
    await shows(page.locator('.names'), 'Walt');
    await house.manager.addWalkIn({ name: 'Xena' });
    await comeBack(page);
    await shows(page.locator('.names'), 'Walt Xena');

    await link(page, 'Rules').click();
    await shows(page.locator('.publish-bar'), 'Revision 1 is in force.');
    await house.publish((rules) => Object.assign(rules, { startingCents: 500 }));
    await comeBack(page);
    await shows(page.locator('.publish-bar'), 'Revision 2 is in force.');
    expect(await field(page, 'Starting money').inputValue()).toBe('$5.00');
  });

  test('says that it may be out of date during an outage, and no longer', async () => {
    const house = await houseWithPages();
    const page = await visit(house, 'attendant', 'office/prizes', { alone: true });
    await eventually(() => tableRows(page, 'Prize totals')).toHaveLength(6);
    await page.context().setOffline(true);
    await comeBack(page);
    await shows(page.locator('.notices'), 'may be out of date');
    await shows(page.locator('.panel', { hasText: 'Prize stock' }), 'may be out of date');
    expect(await tableRows(page, 'Prize totals')).toHaveLength(6);
    await expectUsable(page);
    await page.context().setOffline(false);
    await eventually(() => page.locator('.stale').count()).toBe(0);
  });
});
