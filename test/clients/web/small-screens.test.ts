import { expect, test } from 'vitest';
import {
  button,
  eventually,
  expectUsable,
  houseWithPages,
  inBrowser,
  isInSight,
  link,
  visit,
} from '../../support/browser.ts';
import { winPrize } from '../../support/house.ts';

const SHORT = { width: 375, height: 553 };
const NARROW = { width: 320, height: 568 };
const SIDEWAYS = { width: 667, height: 331 };

inBrowser('on a small screen', () => {
  test('each game has its reels, its result and Play in sight together, inside its cabinet', async () => {
    const house = await houseWithPages();
    await house.as('ann').enrol({ name: 'Ann' });
    const page = await visit(house, 'manager', '', { name: 'Ann' });
    for (const game of ['Bandit', 'Classic', 'Prize booth']) {
      await link(page, game).first().click();
      await page.getByRole('heading', { name: game, level: 1 }).waitFor();
      for (const size of [SHORT, NARROW, SIDEWAYS]) {
        await page.setViewportSize(size);
        expect(await isInSight(page.locator('.reel, .display, .play')), `${game} at ${size.width}`).toBe(true);
        expect(await page.locator('.cabinet').evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
      }
    }
    await link(page, 'Bandit').click();
    await page.setViewportSize(NARROW);
    await button(page, 'Change the bet').click();
    expect(await page.locator('.amount-form').evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
  });

  test('a tapped name brings its report into sight, no table hides a column, and links are 44 pixels tall', async () => {
    const house = await houseWithPages();
    await Promise.all(Array.from({ length: 20 }, (_, number) => house.manager.addWalkIn({ name: `Guest ${number}` })));
    const { player } = await house.manager.addWalkIn({ name: 'Ada' });
    await winPrize(house.manager, player.id);
    for (let prize = 1; prize <= 6; prize++) await house.manager.restock({ prize, quantity: 12_000 });
    const page = await visit(house, 'manager', 'office/players', { viewport: NARROW, hasTouch: true });
    await button(page, 'Ada').tap();
    await page.getByLabel('Finished turns').waitFor();
    await eventually(() => isInSight(page.locator('.player-file :is(h2, .meters)'))).toBe(true);

    await link(page, 'Prizes').click();
    const hidden = () => page.locator('.table').evaluateAll((all) => all.map((it) => it.scrollWidth - it.clientWidth));
    await eventually(hidden).toEqual([0, 0, 0]);
    const heights = await page.locator('nav a').evaluateAll((all) => all.map(({ offsetHeight }) => offsetHeight));
    expect(Math.min(...heights)).toBeGreaterThanOrEqual(44);
  });

  test('the whole menu and the whole report fit, and "Set limits" is as tall as a button', async () => {
    const house = await houseWithPages();
    const { player } = await house.as('Annemarie Lindqvist', 'attendant').addWalkIn({ name: 'Ada' });
    await winPrize(house.manager, player.id);
    await house.manager.restock({ prize: 5, quantity: 12_000 });
    await house.as('ann').enrol({ name: 'Ann' });
    const page = await visit(house, 'manager', 'office/report', { name: 'Ann' });
    await button(page, 'Make the report').click();
    await page.locator('.report-sheet').waitFor();
    for (const size of [SHORT, NARROW]) {
      await page.setViewportSize(size);
      const hidden = page
        .locator('.top nav, .table')
        .evaluateAll((all) => all.map((it) => it.scrollWidth - it.clientWidth));
      expect(await hidden).toEqual([0, 0, 0, 0, 0]);
    }
    await link(page, 'Classic').click();
    expect((await link(page, 'Set limits').boundingBox()).height).toBeGreaterThanOrEqual(44);
    await link(page, 'Leaderboards').click();
    await page.getByRole('heading', { name: 'Best turn' }).waitFor();
    await expectUsable(page);
  });
});
