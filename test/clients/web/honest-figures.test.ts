import { expect, test } from 'vitest';
import { button, eventually, houseWithPages, inBrowser, link, shows, visit } from '../../support/browser.ts';
import { HARBOUR, publishSlot } from '../../support/slots.ts';

/** Every spin shows three scatters, which pay 6 coins and give free spins. Nothing else pays. */
const ALWAYS_FREE_SPINS = {
  ...HARBOUR,
  reels: ['SAW', 'SAB', 'SAB'].map((strip) => [...strip]),
  pays: { W: { 3: 50 } },
  freeSpins: { most: 200 },
};

inBrowser('what a player is shown of their money', () => {
  test('free spins are celebrated only once the round is ahead, and the chart counts bonuses and charges', async () => {
    const house = await houseWithPages();
    await house.publish((rules) => Object.assign(rules, { dailyBonusCents: 500 }));
    const { player } = await house.account.enrol({ name: 'Ann' });
    await house.account.claimBonus({ id: 'me' });
    await house.manager.chargeCredit({ id: player.id, amountCents: 1200, reason: 'Hat' });
    await publishSlot(house, 'dear', { ...ALWAYS_FREE_SPINS, name: 'Dear', costCoins: 1000, freeSpins: { most: 100 } });
    await publishSlot(house, 'cheap', { ...ALWAYS_FREE_SPINS, name: 'Cheap', costCoins: 5 });

    const page = await visit(house, 'player', 'history');
    await shows(page.locator('.balance-chart'), 'From $100.00 at version 1 to $93.00 at version 3');

    const celebrations = () => page.locator('.winning, .cheered, .headline:not(.lost)').count();
    await page.goto(`${house.url}/#/slots/dear`);
    await button(page, 'Play').click();
    await shows(page.locator('.display'), 'free spins');
    expect(await celebrations()).toBe(0);

    await link(page, 'Slots').click();
    await page.getByRole('link', { name: 'Cheap' }).click();
    await button(page, 'Play').press('Enter');
    await shows(page.locator('.display'), 'free spins');
    await eventually(celebrations).toBe(2);
  });
});
