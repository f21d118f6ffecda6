import { expect, test } from 'vitest';
import { dayOf, startOfNextDay } from '../../../domain/calendar.ts';
import {
  atRest,
  button,
  comeBack,
  eventually,
  expectUsable,
  field,
  houseWithPages,
  inBrowser,
  link,
  shows,
  tableRows,
  visit,
} from '../../support/browser.ts';
import { HARBOUR, publishSlot } from '../../support/slots.ts';

const IN_TOKYO = { timezoneId: 'Asia/Tokyo' };

/** As `9:05 AM GMT+9`, rounded up to the minute. */
function tokyoTime(at) {
  const time = new Date(Math.ceil(Date.parse(at) / 60_000) * 60_000);
  return `${time.toLocaleTimeString('en-US', { timeZone: 'Asia/Tokyo', timeStyle: 'short' }).replace(/\s/, ' ')} GMT+9`;
}

/** Every round is the same: it costs 40 cents, and pays 30. */
const SURE_LOSS = { ...HARBOUR, reels: [['A'], ['A'], ['A']], costCoins: 40 };

async function annIn(path) {
  const house = await houseWithPages();
  const { player } = await house.account.enrol({ name: 'Ann' });
  await publishSlot(house, 'harbour', SURE_LOSS);
  const page = await visit(house, 'player', path, IN_TOKYO);
  return { house, player, page, main: page.getByRole('main'), limits: () => house.account.getLimits({ id: 'me' }) };
}

async function press(page, name) {
  await atRest(page);
  await button(page, name).click();
}

inBrowser('looking after players', () => {
  test('the lobby gives the bonus once, even across a reload, and says when the next comes', async () => {
    const { house, player, page, main } = await annIn('');
    await house.publish((rules) => Object.assign(rules, { dailyBonusCents: 500 }));
    await comeBack(page);
    await page.route('**/bonuses', (route) => route.fetch(), { times: 1 });
    await press(page, "Claim today's $5.00 bonus");
    await eventually(() => house.events(player, 'BonusClaimed')).toHaveLength(1);
    await page.reload();
    await shows(main, 'went through, once. Ann: Claimed the daily bonus of $5.00.');
    await shows(main, 'Ann has $105.00');
    const { lastBonusAt } = await house.account.getPlayer({ id: 'me' });
    const next = new Date(startOfNextDay(dayOf(lastBonusAt, 'UTC'), 'UTC'));
    await shows(
      main,
      `The next daily bonus comes ${next.toLocaleDateString('en-US', { dateStyle: 'medium', timeZone: 'UTC' })}, 9:00 AM GMT+9.`,
    );
    expect(await page.getByRole('button', { name: 'Claim' }).count()).toBe(0);
  });

  test("limits and breaks are set in one place, and explained in the player's own time zone", async () => {
    const { house, player, page, main, limits } = await annIn('limits');
    const loss = field(page, 'Most to lose in a day');
    await loss.fill('0');
    await press(page, 'Save limits');
    await shows(main, 'The amount must be above zero.');
    // Set elsewhere while the form is open.
    await house.account.setLimits({ id: 'me', maxStakeCents: 300 });
    await loss.fill('0.50');
    await press(page, 'Save limits');
    await shows(main, 'Saved.');
    expect((await limits()).inForce).toEqual({ maxStakeCents: 300, dailyStakeCents: null, dailyLossCents: 50 });
    await loss.fill('20');
    await press(page, 'Save limits');
    await shows(main, '$20.00 from');
    await shows(main, tokyoTime((await limits()).pending.from.dailyLossCents));
    await expectUsable(page);
    await press(page, 'Keep $0.50');
    await eventually(limits).toMatchObject({ pending: null, inForce: { dailyLossCents: 50 } });

    await link(page, 'Classic').click();
    await press(page, 'play');
    await shows(
      page.locator('.display.refused'),
      "is over your whole limit of $0.50 on the day's loss. No stake in this game is within the limit.",
    );
    expect(await main.innerText()).not.toContain('next day');

    await link(page, 'Limits').click();
    await field(page, 'Days from now').fill('7');
    await press(page, 'Take a break');
    await shows(page.getByRole('dialog'), 'Nobody can shorten a break');
    expect(await house.events(player, 'BreakStarted')).toEqual([]);
    await button(page, 'Start the break').click();
    await shows(main, 'Your break has begun');
    const ends = `${tokyoTime((await limits()).breakUntil)}. Nobody can shorten it.`;
    await link(page, 'Bandit').click();
    await press(page, 'Play');
    await shows(page.locator('.display'), ends);
    await link(page, 'Reel Ledger').click();
    await shows(page.locator('.today'), ends);
  });

  test('a sitting outlives a reload, a loss is not celebrated, and a reminder stops autoplay', async () => {
    const { house, player, page } = await annIn('limits');
    // Installing the clock shows the page 1970 for a moment, and a spin at that moment would end the sitting.
    await page.clock.install();
    await press(page, '10 min');
    await page.goto(`${house.url}/#/slots/harbour`);
    await press(page, 'Play');
    await shows(page.locator('.display'), '$0.30 back');
    expect(await page.locator('.winning, .headline:not(.lost)').count()).toBe(0);
    await page.reload();
    await shows(page.locator('.sitting'), 'Played 0 min Net: $0.10 down');

    await press(page, 'Auto');
    await page.getByRole('button', { name: '100 rounds' }).click();
    await page.getByRole('button', { name: /^Stop/ }).waitFor();
    await page.clock.setSystemTime(Date.now() + 10 * 60_000);
    const reminder = page.getByRole('dialog', { name: 'A reminder' });
    await shows(reminder, 'You have played for 10 min');
    await shows(page.locator('.slot-note'), 'Autoplay stopped after');
    const rounds = (await house.events(player, 'Spun')).length;
    await shows(reminder, `you are $${(rounds / 10).toFixed(2)} down.`);
    await page.keyboard.press('Enter');
    await button(reminder, 'Keep playing').click();
    await link(page, 'Bandit').click();
    await shows(page.locator('.sitting'), `Played 10 min Net: $${(rounds / 10).toFixed(2)} down`);
    expect(await reminder.count()).toBe(0);
  });

  test('the bandit and classic do not celebrate getting the stake back', async () => {
    const { house, page } = await annIn('classic');
    await house.account.addMoney({ id: 'me', amountCents: 1000 });
    for (const [game, play] of [
      ['Classic', 'play'],
      ['Bandit', 'Play'],
    ]) {
      // The draw is the house's to make, so its answer is changed on the way.
      await page.route(
        '**/spins',
        async (route) => {
          const json = await (await route.fetch()).json();
          json.events[0].winCents = json.events[0].stakeCents;
          const cells = [0, 1].map((column) => [0, column]);
          await route.fulfill({ json: { ...json, wins: [{ line: 'row1', cells, winCents: 100 }] } });
        },
        { times: 1 },
      );
      await link(page, game).click();
      await press(page, play);
      await shows(page.locator('.display'), '$1.00 back');
      expect(await page.locator('.winning, .won, .headline:not(.lost)').count()).toBe(0);
    }
  });

  test('a manager finds a player by account, sees their limits, charges, suspends and lifts', async () => {
    const house = await houseWithPages();
    const ann = house.as('ann-7');
    const { player } = await ann.enrol({ name: 'Ann' });
    await ann.setLimits({ id: 'me', dailyLossCents: 500 });
    await ann.setLimits({ id: 'me', dailyLossCents: null });
    const page = await visit(house, 'manager', 'office/players');
    const main = page.getByRole('main');
    await page.getByText('Find by account').click();
    await field(page, 'Account id').fill('ann');
    await press(page, 'Find');
    await shows(main, 'That account has no player.');
    await field(page, 'Account id').fill(' ann-7 ');
    await press(page, 'Find');
    await eventually(() => tableRows(page, "The player's limits")).toContainEqual([
      'Most to lose in a day',
      '$5.00',
      expect.stringMatching(/^No limit from /),
    ]);

    await press(page, 'Charge the wallet');
    await field(page, 'Amount').fill('2.50');
    await field(page, 'Reason').fill('Hat');
    await page.keyboard.press('Enter');
    await shows(main, 'Charged $2.50. The wallet holds $97.50.');

    await field(page, 'Reason to suspend').fill('Rude');
    await press(page, 'Suspend');
    await shows(main, 'Suspended from play');
    await expectUsable(page);
    await link(page, 'Reel Ledger').click();
    await shows(page.locator('.today'), 'Suspended from play');
    await page.goBack();
    await field(page, 'Reason to lift it').fill('Sorry');
    await press(page, 'Lift the suspension');
    await shows(main, 'The suspension is lifted.');
    expect(await house.events(player, 'SuspensionChanged')).toMatchObject([{ suspended: true }, { suspended: false }]);
  });
});
