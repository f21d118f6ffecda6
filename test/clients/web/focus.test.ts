import { test } from 'vitest';
import { button, eventually, field, houseWithPages, inBrowser, visit } from '../../support/browser.ts';
import { publishSlot } from '../../support/slots.ts';

inBrowser('the focus', () => {
  test('stays on the screen when a slot is opened, and when its first form has done its job', async () => {
    const house = await houseWithPages();
    await publishSlot(house);
    const page = await visit(house, 'player', 'slots');
    const isOnScreen = () => page.evaluate(() => document.querySelector('main').contains(document.activeElement));
    await page.locator('.game-cards a').press('Enter');
    await field(page, 'First name or nickname').waitFor();
    await eventually(isOnScreen).toBe(true);
    await field(page, 'First name or nickname').fill('Ann');
    await page.keyboard.press('Enter');
    await page.locator('.slot-cabinet').waitFor();
    await eventually(isOnScreen).toBe(true);
  });

  test('stays near a button that its own press has disabled', async () => {
    const page = await visit(await houseWithPages(), 'manager', 'office/rules');
    await field(page, 'Machines').fill('7');
    await button(page, 'Discard').click();
    await button(page, 'Discard it').press('Enter');
    await eventually(() => page.evaluate(() => document.activeElement.className)).toBe('publish-bar');
  });
});
