import { expect, test } from 'vitest';
import { REVISION_0 } from '../../../domain/rules/document.ts';
import {
  atRest,
  button,
  choosePlayer,
  eventually,
  expectUsable,
  field,
  houseWithPages,
  inBrowser,
  link,
  shows,
  signIn,
  tableRows,
  visit,
} from '../../support/browser.ts';
import { winPrize } from '../../support/house.ts';

inBrowser('the back office', () => {
  test('a manager restocks, hands a prize over, grants credit and finds a removed player', async () => {
    const house = await houseWithPages();
    const { player } = await house.manager.addWalkIn({ name: 'Walt' });
    const { prize } = await winPrize(house.manager, player.id);
    await house.caughtUp();
    const name = REVISION_0.rules.prize.names[prize - 1];
    const page = await visit(house, 'manager', 'office/prizes');
    const stock = async () => (await tableRows(page, 'Prize totals'))[prize - 1];
    await eventually(stock).toEqual([name, '1', '0', '1', '1 short', '1']);

    await field(page, 'Prize').selectOption(name);
    await field(page, 'Quantity').fill('1.5');
    await button(page, 'Restock').click();
    await shows(page.getByRole('status'), 'The quantity must be a whole number');
    await field(page, 'Quantity').fill('1,200');
    await button(page, 'Restock').dblclick();
    await eventually(stock).toEqual([name, '1', '1,200', '1', '1,199', '1']);

    await choosePlayer(page, 'Walt');
    await field(page, 'Note for the hand-over (optional)').fill('blue one');
    await expectUsable(page);
    await button(page, `Hand over ${name}`).click();
    await shows(page.locator('.prizes-won'), '1 won, 1 handed over');
    await eventually(stock).toEqual([name, '1', '1,199', '0', '1,199', '1']);
    expect(await house.events(player, 'PrizeRedeemed')).toEqual([{ type: 'PrizeRedeemed', prize, note: 'blue one' }]);

    await link(page, 'Players').click();
    await field(page, 'Amount').fill('$2.50');
    await button(page, 'Grant').click();
    await shows(page.getByRole('status'), 'The reason must be text of 1 to 200 characters.');
    await field(page, 'Reason').fill('Birthday');
    await button(page, 'Grant').click();
    await shows(page.locator('.meters'), '$102.50');
    expect(await house.events(player, 'CreditGranted')).toEqual([
      { type: 'CreditGranted', amountCents: 250, reason: 'Birthday' },
    ]);
    await expectUsable(page);

    await button(page, 'Remove Player').click();
    await button(page, 'Remove for good').click();
    await page.getByText('Nobody found.').waitFor();
    await field(page, 'Show removed players instead').check();
    await shows(page.locator('.names'), 'Walt');

    await link(page, 'Audit').click();
    await button(page, 'Reconcile').click();
    await shows(page.getByRole('status'), 'Checked everything, and made 0 repairs.');
    await button(page, 'Reveal and verify').click();
    await shows(page.locator('.verdict'), 'This history is sound.');
    await expectUsable(page);
  });

  test('the odds follow the rules as they are typed, and only rules that make sense are published', async () => {
    const house = await houseWithPages();
    const page = await visit(house, 'manager', 'office/rules');
    const warnings = () => page.locator('.warning').allTextContents();
    const chart = () => page.getByRole('img', { name: /^Bandit/ }).innerText();
    const bicycles = async () => (await tableRows(page, 'Prize chances and stock'))[5]?.slice(0, 3);
    await eventually(warnings).toEqual([expect.stringContaining('440.82%'), expect.stringContaining('164.43%')]);
    await eventually(bicycles).toEqual(['Bicycle', '6.56%', '131.2']);
    await page.getByText('Every payout of Bandit').click();
    await eventually(async () => (await tableRows(page, 'Payouts of Bandit')).at(-1)).toEqual([
      '24×',
      'under 0.01%',
      '7',
    ]);
    await expectUsable(page);

    const chartBefore = await chart();
    await field(page, 'A pair pays, in bets').fill('0');
    await field(page, 'A triple pays, in bets').fill('6');
    await field(page, 'Machines').fill('1');
    await shows(page.locator('.odds-line'), '97.96%, exactly 48/49');
    await shows(page.locator('.odds-line'), '54.81%, exactly 188/343');
    expect(await warnings()).toEqual([]);
    expect(await chart()).not.toBe(chartBefore);
    await field(page, 'Games in a turn').fill('10');
    await eventually(bicycles).toEqual(['Bicycle', '0.36%', '7.3']);
    await field(page, 'Visitors').fill('20,000');
    await eventually(bicycles).toEqual(['Bicycle', '0.36%', '72.9']);

    for (const [label, wrong, told, right] of [
      ['Three sevens', '10,000.01', 'This must be from $0.00 to $10,000.00.', '14,50'],
      ['Time zone', 'Paris', 'must be an IANA time zone', 'Europe/Paris'],
      ['Time zone', 'BST', 'such as Europe/London', 'Europe/Paris'],
      ['Turns a day', 'two', 'must be a whole number from 1', '2'],
    ]) {
      await field(page, label).fill(wrong);
      await shows(page.locator('.wrong'), told);
      await button(page, 'Publish').click();
      await shows(page.getByRole('status'), 'Correct the fields that are marked');
      await field(page, label).fill(right);
    }
    await field(page, 'Classic is open').uncheck();
    await field(page, 'Prize 6').fill('<i>Scooter</i>');
    await page.reload();
    await eventually(bicycles).toContain('<i>Scooter</i>');
    await button(page, 'Publish').click();
    await eventually(() => tableRows(page, 'What will change')).toEqual([
      ['A pair pays, in bets', '2', '0'],
      ['A triple pays, in bets', '3', '6'],
      ['Classic is open', 'Yes', 'No'],
      ['Machines', '3', '1'],
      ['Three sevens', '$14.00', '$14.50'],
      ['Turns a day', 'None', '2'],
      ['Time zone', 'UTC', 'Europe/Paris'],
      ['Prize 6', 'Bicycle', '<i>Scooter</i>'],
      ['Return of bandit', '440.82%', '97.96%'],
      ['Return of classic', '164.43%', '54.96%'],
    ]);
    await expectUsable(page);
    await button(page, 'Publish these changes').click();
    await shows(page.getByRole('status'), 'Revision 1 is published');
    const { classic, prize } = REVISION_0.rules;
    expect((await house.manager.getGames()).rules).toEqual({
      startingCents: 10_000,
      bandit: { open: true, pairPays: 0, triplePays: 6 },
      classic: { open: false, machines: 1, pays: { ...classic.pays, threeSevensCents: 1450 } },
      prize: { ...prize, timeZone: 'Europe/Paris', turnsPerDay: 2, names: prize.names.with(5, '<i>Scooter</i>') },
    });

    await field(page, 'Machines').fill('2');
    await button(page, 'Publish').click();
    await button(page, 'Publish these changes').waitFor();
    await house.publish((rules) => Object.assign(rules, { startingCents: 500 }));
    await button(page, 'Publish these changes').click();
    await shows(page.getByRole('status'), 'Someone else has published rules since you began.');
    expect(await tableRows(page, 'Published by someone else since you began')).toEqual([
      ['Starting money', '$100.00', '$5.00'],
    ]);
    await button(page, 'Publish').click();
    await eventually(() => tableRows(page, 'What will change')).toEqual([
      ['Machines', '1', '2'],
      ['Return of classic', '54.96%', '109.91%'],
    ]);
    await button(page, 'Publish these changes').click();
    await shows(page.getByRole('status'), 'Revision 3 is published');
    expect((await house.manager.getGames()).rules).toMatchObject({ startingCents: 500, classic: { machines: 2 } });
  });

  test('a draft is seen only by the account that typed it', async () => {
    const house = await houseWithPages();
    const page = await visit(house, 'manager', 'office/rules', { name: 'Mia' });
    async function machinesSeenBy(name, answer) {
      await button(page, 'Sign out').click();
      if (answer) await button(page, answer).click();
      await signIn(page, 'manager', name);
      await page.goto(`${house.url}/#/office/rules`);
      return field(page, 'Machines').inputValue();
    }
    await field(page, 'Machines').fill('7');
    expect(await machinesSeenBy('Noor')).toBe('3');
    expect(await machinesSeenBy(undefined)).toBe('3');
    await field(page, 'Machines').fill('9');
    expect(await machinesSeenBy(undefined, 'Discard and sign out')).toBe('3');
    expect(await machinesSeenBy('MIA')).toBe('7');
  });

  test('asks before a write-off or a hand-over takes the shelf below zero, for a removed player too', async () => {
    const house = await houseWithPages();
    const { player } = await house.manager.addWalkIn({ name: 'Walt' });
    const { prize, prizeName } = await winPrize(house.manager, player.id);
    await house.manager.removePlayer({ id: player.id });
    const manager = await visit(house, 'manager', 'office/prizes');
    await field(manager, 'Quantity').fill('-2');
    await button(manager, 'Restock').click();
    await shows(manager.getByRole('dialog'), 'The books have 0 of Sticker on hand, and this would leave -2.');
    await button(manager, 'Cancel').click();
    await atRest(manager);
    expect(await house.events({ stream: 'prizes' }, 'PrizesRestocked')).toEqual([]);

    const page = await visit(house, 'attendant', 'office/prizes', { name: 'Omar' });
    await choosePlayer(page, 'Walt');
    await button(page, `Hand over ${prizeName}`).click();
    await button(page, 'Hand over anyway').click();
    await shows(page.locator('.prizes-won'), '1 won, 1 handed over');
    expect(await house.events(player, 'PrizeRedeemed')).toEqual([{ type: 'PrizeRedeemed', prize }]);
    await link(page, 'History').click();
    await shows(page.locator('.commit-list'), `Was handed a prize by omar: ${prizeName}.`);
  });

  test('finds a name by the start of any word, whatever its accents, past empty pages', async () => {
    const house = await houseWithPages();
    for (const name of ['Zoë', 'Chen Wei', 'İpek']) await house.manager.addWalkIn({ name });
    const page = await visit(house, 'attendant', 'office/prizes');
    // As on a long roster, the first 25 pages of each search hold nobody.
    await page.route('**/v1/players?*', (route) => {
      const url = new URL(route.request().url());
      const passed = Number(url.searchParams.get('cursor'));
      if (passed < 25) return route.fulfill({ json: { items: [], nextCursor: String(passed + 1) } });
      url.searchParams.delete('cursor');
      return route.continue({ url: url.href });
    });
    for (const [typed, name] of [
      ['zoe', 'Zoë'],
      ['wei', 'Chen Wei'],
    ]) {
      await page.getByRole('combobox').fill(typed);
      await eventually(async () => (await page.getByRole('option').allInnerTexts()).map((text) => text.trim())).toEqual(
        [name],
      );
    }
    await link(page, 'Players').click();
    await field(page, 'Find a name').fill('ip');
    await eventually(() => page.locator('.names button').allInnerTexts()).toEqual(['İpek']);
  });

  test('an auditor is offered nothing that changes the house', async () => {
    const house = await houseWithPages();
    const { player } = await house.manager.addWalkIn({ name: 'Walt' });
    await winPrize(house.manager, player.id);
    const page = await visit(house, 'auditor', 'office/prizes');
    await choosePlayer(page, 'Walt');
    const offered = async () =>
      (await page.getByRole('main').getByRole('button').allInnerTexts()).filter((name) => name !== 'Earlier turns');
    await shows(page.locator('.prizes-won'), '1 won');
    expect(await offered()).toEqual(['Open Turns', 'Prizes Owed']);
    await button(page, 'Prizes Owed').click();
    await shows(page.locator('.desk-list'), 'Walt');
    expect(await page.getByRole('dialog').getByRole('button').allInnerTexts()).toEqual(['Close']);
    await page.keyboard.press('Escape');
    for (const [tab, buttons] of [
      ['Players', ['Walt']],
      ['Rules', ['Discard']],
      ['Audit', ['Verify', 'Export', 'Save receipts', 'Save keys', 'Save checkpoints']],
    ]) {
      await link(page, tab).click();
      await eventually(offered).toEqual(buttons);
    }
  });
});
