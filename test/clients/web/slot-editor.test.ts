import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { slotOdds } from '../../../domain/games/slot/odds/sheet.ts';
import {
  atRest,
  button,
  eventually,
  expectUsable,
  field,
  houseWithPages,
  inBrowser,
  link,
  meters,
  shows,
  signIn,
  tableRows,
  visit,
} from '../../support/browser.ts';
import { HARBOUR, publishSlot } from '../../support/slots.ts';

async function editing(definition = HARBOUR, role = 'manager') {
  const house = await houseWithPages();
  await publishSlot(house, 'harbour', definition);
  const page = await visit(house, role, 'office/slots/harbour', { name: 'Max' });
  const inForce = () => house.manager.getSlot({ game: 'harbour' });
  return { house, page, inForce, bar: page.locator('.publish-bar'), dialog: page.getByRole('dialog') };
}

const paysOfA = (page) => field(field(page, 'Symbol 3'), 'Pays');
const returnOf = (definition) => `${slotOdds(definition).rtpPercent.toFixed(2)}%`;

async function publish(page) {
  await button(page, 'Publish').click();
  await button(page, 'Publish this revision').click();
}

inBrowser('the slot editor', () => {
  test('follows the typing, names a wrong field, warns above 100%, and publishes once', async () => {
    const { page, bar, dialog, inForce } = await editing();
    await shows(bar, 'Returns 80.03%. Revision 1 is in force.');
    await expectUsable(page);

    await paysOfA(page).fill('2:1 4:90');
    await button(page, 'Publish').click();
    await shows(bar, 'Pays of symbol 3: The entry for 4 is not a count from 1 to 3.');
    expect(await paysOfA(page).evaluate((input) => input === document.activeElement)).toBe(true);

    await paysOfA(page).fill('2:1 3:90');
    const definition = { ...HARBOUR, pays: { ...HARBOUR.pays, A: { 2: 1, 3: 90 } } };
    await shows(bar, `Returns ${returnOf(definition)}`);
    await shows(field(page, 'Odds'), 'the house loses money on it');
    await shows(field(page, 'Odds'), 'Every figure is exact.');
    const shown = await meters(page);
    expect(await page.locator('.bars').count()).toBe(2);

    await button(page, 'Publish').click();
    await shows(dialog, 'the house loses money on it');
    expect(await tableRows(dialog, 'What will change')).toEqual([['Pays of A', '2:1 3:10', '2:1 3:90']]);
    await button(page, 'Publish this revision').dblclick();
    await shows(bar, 'Revision 2 is published');
    const { revision, odds } = await inForce();
    expect([revision, odds.rtpPercent]).toEqual([2, slotOdds(definition).rtpPercent]);
    expect(shown['Paid spins that win']).toBe(`${odds.base.winChancePercent.toFixed(2)}%`);
  });

  test('closes and reopens a slot, and leaves its definition as it was written', async () => {
    const { page, bar, inForce } = await editing();
    await field(page, 'Open to players').uncheck();
    await publish(page);
    await shows(bar, 'Revision 2 is closed.');
    expect(await inForce()).toMatchObject({ open: false, definition: HARBOUR });
    await field(page, 'Open to players').check();
    await publish(page);
    await shows(bar, 'Revision 3 is in force.');
    expect(await inForce()).toMatchObject({ open: true, definition: HARBOUR });
  });

  test("keeps a draft for its account alone, and through another manager's publishing", async () => {
    const { house, page, bar, dialog, inForce } = await editing();
    await paysOfA(page).fill('3:11');
    await page.reload();
    expect(await paysOfA(page).inputValue()).toBe('3:11');
    for (const [name, pays] of [
      ['Eve', '2:1 3:10'],
      ['Max', '3:11'],
    ]) {
      await button(page, 'Sign out').click();
      await signIn(page, 'manager', name);
      await page.goto(`${house.url}/#/office/slots/harbour`);
      expect(await paysOfA(page).inputValue()).toBe(pays);
    }

    await button(page, 'Publish').click();
    await dialog.waitFor();
    await publishSlot(house, 'harbour', { ...HARBOUR, costCoins: 13 }, false);
    await button(page, 'Publish this revision').click();
    await shows(bar, 'Someone else has published this slot since you began.');
    await eventually(() => tableRows(page, 'Published by someone else since you began')).toEqual([
      ['Open', 'Yes', 'No'],
      ['Coins a round', '12', '13'],
    ]);
    await atRest(page);
    await publish(page);
    await shows(bar, 'Revision 3 is published');
    expect(await inForce()).toMatchObject({ open: false, definition: { costCoins: 12, pays: { A: { 3: 11 } } } });
  });

  test('starts a new slot, takes JSON, tunes it, and finishes a publishing that a reload cut off', async () => {
    const { house, page, bar, dialog } = await editing();
    await link(field(page, 'Back office'), 'Slots').click();
    await bar.waitFor({ state: 'detached' });
    for (const [id, problem] of [
      ['Bad Id', 'The id must be 2 to 32'],
      ['harbour', 'already'],
    ]) {
      await field(page, 'Id').fill(id);
      await field(page, 'Id').press('Enter');
      await shows(page.locator('.problem'), problem);
    }
    await expectUsable(page);
    await field(page, 'Id').fill('night');
    await field(page, 'Id').press('Enter');
    await shows(bar, 'It is not published yet.');

    await button(page, 'JSON').click();
    await field(page, 'JSON').fill(JSON.stringify({ ...HARBOUR, rows: 9 }));
    await button(page, 'Use it as the draft').click();
    await shows(dialog, 'rows must be a whole number from 1 to 8');
    await field(page, 'JSON').fill(readFileSync('examples/lantern-night.json', 'utf8'));
    await button(page, 'Use it as the draft').click();

    await field(page, 'Wanted return, %').fill('94');
    await button(page, 'Tune').click();
    await shows(dialog, 'to change');
    await button(page, 'Change the draft').click();
    await shows(page.locator('.said'), 'The draft now returns');

    let puts = 0;
    await page.route('**/slots/night', (route) =>
      route.request().method() === 'PUT' && ++puts === 1 ? route.fetch() : route.continue(),
    );
    await publish(page);
    await eventually(async () => (await house.manager.listSlots()).items).toHaveLength(2);
    await page.reload();
    await shows(page.locator('.notice'), 'Your last change went through.');
    await shows(bar, 'Revision 1 is in force.');
    expect(await bar.innerText()).not.toContain('not published');
    const { revision, odds } = await house.manager.getSlot({ game: 'night' });
    expect(revision).toBe(1);
    expect(Math.abs(odds.rtpPercent - 94)).toBeLessThanOrEqual(0.05);
  });

  test('lets an auditor try a change, and not publish it', async () => {
    const { page, bar } = await editing(HARBOUR, 'auditor');
    await field(page, 'Coins a round').fill('24');
    await shows(bar, 'Returns 40.02%.');
    await shows(field(page, 'Odds'), 'Only a manager can have the other figures');
    expect(await button(page, 'Publish').count()).toBe(0);
  });
});
