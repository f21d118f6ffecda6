import { expect, test } from 'vitest';
import { dollars } from '../../../domain/money.ts';
import { systemRuntime } from '../../../functions/core/runtime.ts';
import {
  button,
  comeBack,
  eventually,
  expectUsable,
  houseWithPages,
  inBrowser,
  openTab,
  shows,
  signIn,
} from '../../support/browser.ts';
import { spinUntil } from '../../support/slots.ts';

inBrowser('the leaderboards', () => {
  test("show the house's today and all time, with the viewer's own place however low", async () => {
    // A minute past midnight in Tokyo, and still 9 March in the browser.
    const midnightMs = Date.parse('2021-03-09T15:01:00Z');
    let aheadMs = midnightMs - 3_600_000 - Date.now();
    const house = await houseWithPages({ runtime: { ...systemRuntime, log() {}, nowMs: () => Date.now() + aheadMs } });
    await house.publish(({ prize }) => Object.assign(prize, { timeZone: 'Asia/Tokyo' }));
    async function win(client, id, amountCents) {
      await client.addMoney({ id, amountCents: 10_000 });
      await client.changeBet({ id, amountCents });
      return (await spinUntil(client, { id, game: 'bandit' }, ({ winCents }) => winCents > 0)).events[0].winCents;
    }
    await Promise.all(
      Array.from({ length: 11 }, async (_, number) => {
        const { player } = await house.manager.addWalkIn({ name: `${'W'.repeat(38)}${number}` });
        await win(house.manager, player.id, 200);
      }),
    );
    await house.account.enrol({ name: 'Ann' });
    await house.caughtUp();
    aheadMs += 3_600_000;

    const page = await openTab(house.url, { viewport: { width: 320, height: 568 }, alone: true });
    await page.clock.setFixedTime(midnightMs);
    await signIn(page, 'player');
    const board = page.locator('.board', { hasText: 'Biggest win' });
    await shows(board, 'Nobody is on this board yet.');
    await shows(page.locator('.leaderboards'), 'Wednesday, March 10, 2021 (Asia/Tokyo)');

    const own = `Ann you ${dollars(await win(house.account, 'me', 1))}`;
    await house.caughtUp();
    await comeBack(page);
    await eventually(() => board.locator('li').allTextContents()).toEqual([`1 ${own}`]);

    await button(page, 'All time').click();
    await eventually(() => board.locator('[aria-current]').allTextContents()).toEqual([`12 ${own}`]);
    expect(await board.locator('li').count()).toBe(11);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    await expectUsable(page);
    await button(page, 'Show all 12').click();
    await eventually(() => board.locator('li').count()).toBe(12);

    // A player may not read the house's status, so only the board's own answer can tell them.
    expect(await page.getByText('What you see is incomplete').count()).toBe(0);
    await page.route('**/v1/leaderboards/*', (route) => route.fulfill({ json: { items: [], incomplete: true } }));
    await comeBack(page);
    await shows(page.locator('.leaderboards'), 'incomplete. The house is still adding up its history.');
  });
});
