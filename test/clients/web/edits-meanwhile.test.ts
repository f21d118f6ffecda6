import { expect, test } from 'vitest';
import { button, eventually, field, houseWithPages, inBrowser, shows, visit } from '../../support/browser.ts';

inBrowser('a form, while something else changes', () => {
  test('limits keep what is typed during a save, and the reminder follows another tab', async () => {
    const house = await houseWithPages();
    const { player } = await house.account.enrol({ name: 'Ann' });
    const page = await visit(house, 'player', 'limits', { alone: true });
    await field(page, 'Most to lose in a day').fill('20');
    await page.route('**/limits', async (route) => {
      if (route.request().method() === 'PUT') await field(page, 'Most to stake in a day').fill('30');
      await route.continue();
    });
    await button(page, 'Save limits').click();
    await shows(page.getByRole('main'), 'Saved, except what you typed since.');
    expect(await field(page, 'Most to stake in a day').inputValue()).toBe('30');
    expect(await house.events(player, 'LimitsSet')).toMatchObject([{ dailyLossCents: 2000, dailyStakeCents: null }]);

    const otherTab = await page.context().newPage();
    await otherTab.goto(`${house.url}/art/seven.svg`);
    await otherTab.evaluate(
      (id) => localStorage.setItem('reel-ledger reminder minutes', JSON.stringify({ [id]: 10 })),
      player.id,
    );
    await shows(page.getByRole('button', { pressed: true }), '10 min');
  });

  test("a player who was added by name gets a profile, and a correction keeps another desk's", async () => {
    const house = await houseWithPages();
    const { id } = (await house.manager.addWalkIn({ name: 'Bo' })).player;
    const page = await visit(house, 'attendant', 'office/players');
    await button(page, 'Bo').click();
    await button(page, 'Add a profile').click();
    await field(page, 'Name').fill('Bodil Berg');
    await page.keyboard.press('Enter');
    await shows(page.locator('.player-file'), 'Bodil Berg walk-in In the history and on leaderboards: Bo.');

    await button(page, 'Correct profile').click();
    await field(page, 'Name').fill('Bodil Borg');
    await house.manager.setProfile({ id, displayName: 'Bodil Berg', ref: 'B-7' });
    await page.keyboard.press('Enter');
    await eventually(() => house.manager.getProfile({ id })).toEqual({ displayName: 'Bodil Borg', ref: 'B-7' });
  });
});
