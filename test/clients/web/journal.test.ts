import { expect, test } from 'vitest';
import { SYMBOLS } from '../../../domain/games/reels.ts';
import { dollars } from '../../../domain/money.ts';
import {
  button,
  eventually,
  expectUsable,
  houseWithPages,
  inBrowser,
  meters,
  shows,
  symbols,
  visit,
} from '../../support/browser.ts';

/** Ann at the bandit. The house hears every spin, and `line.onReply` decides what becomes of its reply. */
async function atTheBandit() {
  const house = await houseWithPages();
  const { player } = await house.account.enrol({ name: 'Ann' });
  await house.account.addMoney({ id: 'me', amountCents: 1000 });
  const page = await visit(house, 'player', 'bandit');
  const line = { keys: [], onReply: (route, response) => route.fulfill({ response }) };
  await page.route('**/spins', async (route) => {
    const response = await route.fetch();
    line.keys.push(route.request().headers()['idempotency-key']);
    await line.onReply(route, response);
  });

  async function expectOneSpinShown() {
    const spins = await house.events(player, 'Spun');
    expect(spins).toHaveLength(1);
    expect(new Set(line.keys).size).toBe(1);
    await eventually(() => meters(page)).toMatchObject({ Machine: dollars(900 + spins[0].winCents) });
    return spins[0];
  }
  return { page, line, expectOneSpinShown, result: page.getByText(/You (won|lost)/) };
}

inBrowser('a command from the pages', () => {
  test('whose reply is dropped is sent again under its key, and its spin is shown', async () => {
    const { page, line, result, expectOneSpinShown } = await atTheBandit();
    line.onReply = (route, response) => (line.keys.length === 1 ? route.abort() : route.fulfill({ response }));
    await button(page, 'Play').click();
    await result.waitFor();
    expect(line.keys).toHaveLength(2);
    const spun = await expectOneSpinShown();
    expect(await symbols(page)).toEqual(spun.reels.flat().map((symbol) => SYMBOLS[symbol]));
  });

  test('is sent once for a double click, even if the house answers between the clicks', async () => {
    const { page, line, result, expectOneSpinShown } = await atTheBandit();
    await button(page, 'Play').click();
    await result.waitFor();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await expectOneSpinShown();
    // A second spin would be under way now, and this would be ignored or come after it.
    await button(page, 'Cash out').click();
    await shows(page.locator('.display'), 'was paid to your wallet');
    expect(line.keys).toHaveLength(1);
  });

  test('that a reload cuts off is finished afterwards, and its outcome told', async () => {
    const { page, line, expectOneSpinShown } = await atTheBandit();
    line.onReply = (route, response) => line.keys.length > 1 && route.fulfill({ response });
    await button(page, 'Play').click();
    await eventually(() => line.keys).toHaveLength(1);
    await page.reload();
    await shows(page.locator('.notice'), 'Your last request went through, once.');
    const { winCents } = await expectOneSpinShown();
    await shows(
      page.locator('.notice'),
      `Staked $1.00 on bandit and ${winCents ? `won ${dollars(winCents)}` : 'lost'}.`,
    );
  });

  test('that outlasts every retry waits for the person, and still counts once', async () => {
    const { page, line, result, expectOneSpinShown } = await atTheBandit();
    line.onReply = (route) => route.abort();
    await button(page, 'Play').click();
    await shows(page.getByRole('dialog'), 'Your request may have gone through.');
    await expectUsable(page);
    line.onReply = (route, response) => route.fulfill({ response });
    await button(page, 'Try again').click();
    await result.waitFor();
    await expectOneSpinShown();
  });

  test('that the house keeps failing can be given up, so that the player can still cash out', async () => {
    const { page } = await atTheBandit();
    await page.route('**/spins', (route) => route.fulfill({ status: 502, json: { message: 'Bad Gateway' } }));
    await button(page, 'Play').click();
    await shows(page.getByRole('dialog'), 'The server failed (HTTP 502).');
    await button(page, 'Stop trying').click();
    await shows(page.locator('.display'), 'The history shows whether that went through.');
    await button(page, 'Cash out').click();
    await shows(page.locator('.display'), '$10.00 was paid to your wallet.');
  });
});
