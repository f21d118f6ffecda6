import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { slotOdds } from '../../../domain/games/slot/odds/sheet.ts';
import {
  atRest,
  button,
  downloaded,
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
import { TUMBLING } from './slot-games.ts';

const NIGHT = JSON.parse(readFileSync('examples/lantern-night.json', 'utf8'));

async function editing(definition = HARBOUR, role = 'manager') {
  const house = await houseWithPages();
  await publishSlot(house, 'harbour', definition);
  const page = await visit(house, role, 'office/slots/harbour', { name: 'Max' });
  const inForce = () => house.manager.getSlot({ game: 'harbour' });
  return { house, page, inForce, bar: page.locator('.publish-bar'), dialog: page.getByRole('dialog') };
}

const paysOfA = (page) => field(field(page, 'Symbol 3'), 'Pays');
const returnOf = (definition) => `${slotOdds(definition).rtpPercent.toFixed(2)}%`;

async function paste(page, definition) {
  await field(page, 'JSON').press('ControlOrMeta+a');
  await page.keyboard.insertText(JSON.stringify(definition));
}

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

    await field(field(page, 'Symbol 3'), 'Picture').fill('assets/gone.png');
    await button(page, 'Publish').click();
    await shows(dialog, 'The house has no assets/gone.png.');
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

    const json = field(page, 'JSON');
    await paste(page, { ...HARBOUR, rows: 9 });
    await eventually(() => field(page, 'Name').first().inputValue()).toBe(HARBOUR.name);
    await field(page, 'Problems in the JSON')
      .getByRole('button', { name: 'Line 1: rows must be a whole number' })
      .press('Enter');
    await page.keyboard.type('"rows": 3, ');
    await page.reload();
    await shows(json, '"rows": 3, "rows":9');
    await shows(json.locator('.cm-lintRange-error'), '"rows"');
    expect(await field(page, 'Rows').isDisabled()).toBe(true);
    await expectUsable(page);
    await button(page, 'Publish').click();
    await shows(bar, '"rows" is given twice.');
    await page.locator('.code-box:focus-within').waitFor();

    await page.locator('[type=file]').setInputFiles('examples/lantern-night.json');
    await button(page, 'Open it').click();
    await eventually(() => field(page, 'Name').first().inputValue()).toBe(NIGHT.name);
    await field(page, 'Name').first().fill('Night');
    await shows(json, '"name": "Night"');
    expect(JSON.parse(await downloaded(page, button(page, 'Save as a file')))).toEqual({ ...NIGHT, name: 'Night' });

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
    const { revision, odds, definition } = await house.manager.getSlot({ game: 'night' });
    expect(definition).toEqual({ ...NIGHT, name: 'Night', reels: definition.reels, freeSpins: definition.freeSpins });
    expect(revision).toBe(1);
    expect(Math.abs(odds.rtpPercent - 94)).toBeLessThanOrEqual(0.05);
  });

  test('gives an auditor a bonus to try, the odds of a change, sharper and sharper, and no way to publish it', async () => {
    const { page, bar } = await editing(HARBOUR, 'auditor');
    await field(page, 'Coins a round').fill('24');
    await shows(bar, 'Returns 40.02%.');
    await shows(field(page, 'Odds'), 'Every figure is exact.');

    const trial = field(page, 'Try the draft');
    await button(trial, 'Find a bonus').click();
    await shows(trial, 'Found free spins in');
    await button(trial, 'Skip').click();
    await shows(trial, 'The whole round, with');

    await paste(page, TUMBLING);
    await shows(trial, 'Nothing is staked or stored.');
    await shows(field(page, 'Odds'), 'More are being played');
    const rounds = async () =>
      Number(/([\d,]+) rounds were/.exec(await field(page, 'Odds').innerText())[1].replaceAll(',', ''));
    const first = await rounds();
    await field(page, 'Name').first().fill('Renamed');
    expect(await rounds()).toBeGreaterThanOrEqual(first);
    await eventually(rounds).toBeGreaterThan(first);
    await shows(bar, '±');
    expect(await button(page, 'Publish').count()).toBe(0);
    await link(page.locator('h2'), 'Slots').click();
    await eventually(() => page.workers()).toEqual([]);
  });
});
