import { expect, test } from 'vitest';
import {
  button,
  comeBack,
  eventually,
  expectUsable,
  houseWithPages,
  inBrowser,
  link,
  meters,
  PHONE,
  shows,
  visit,
} from '../../support/browser.ts';
import { HARBOUR, publishSlot } from '../../support/slots.ts';

async function annAt(path, arrange) {
  const house = await houseWithPages();
  await publishSlot(house, 'harbour', { ...HARBOUR, costCoins: 10, coinCents: [1, 50] });
  const { player } = await house.account.enrol({ name: 'Ann' });
  await arrange(house, player.id);
  const page = await visit(house, 'player', path, { viewport: PHONE, timezoneId: 'Asia/Tokyo' });
  return { house, id: player.id, page, display: page.locator('.display'), wayOut: page.locator('.way-out') };
}

inBrowser('a player who cannot play', () => {
  test('for lack of money is offered the bonus and the money in the bandit, and then told who can help', async () => {
    const { house, id, page, display, wayOut } = await annAt('classic', async (house, id) => {
      await house.publish((rules) => Object.assign(rules, { dailyBonusCents: 50 }));
      await house.account.addMoney({ id, amountCents: 30 });
      await house.manager.chargeCredit({ id, amountCents: 9970, reason: 'A hat' });
    });
    await shows(display, 'The wallet holds too little: $0.00');
    await shows(wayOut, "To play on, claim today's bonus, or take your money out of the bandit.");
    await expectUsable(page);
    await button(page, "Claim today's $0.50 bonus").dblclick();
    await shows(display, '$0.50 went into the wallet.');
    await button(page, 'Cash out $0.30').click();
    await shows(wayOut, 'To play on, ask a manager for more play money. The next daily bonus comes');
    expect(await meters(page)).toMatchObject({ Wallet: '$0.80' });

    await link(page, 'Bandit').click();
    await shows(wayOut, 'To play on, lower your bet.');
    await button(page, 'Play').click();
    await shows(page.locator('.display.refused'), 'the stake is $1.00. To play on, lower your bet.');
    await house.manager.grantCredit({ id, amountCents: 500, reason: 'Luck' });
    await comeBack(page);
    await shows(display, 'Add money, then play.');
    expect(await wayOut.innerText()).toBe('');
  });

  test('for a limit is told which stake would do, until they choose one', async () => {
    const { house, id, page, display, wayOut } = await annAt('slots/harbour', (house, id) =>
      house.account.setLimits({ id, maxStakeCents: 200 }),
    );
    await button(page, 'Raise the stake').click();
    await shows(wayOut, 'To stay within the limit, lower the stake.');
    await button(page, 'Play').click();
    await shows(page.locator('.display.refused'), 'over your own limit of $2.00');
    await button(page, 'Lower the stake').click();
    await shows(display, 'Good luck, Ann.');

    await link(page, 'Bandit').click();
    await button(page, 'Change the bet').click();
    await button(page, '$5').click();
    await shows(display, 'over your own limit of $2.00 a spin. Your bet remains unchanged at $1.00.');
    expect((await house.account.getPlayer({ id })).betCents).toBe(100);

    await house.account.setLimits({ id, dailyStakeCents: 100 });
    await house.account.spin({ id, game: 'classic' });
    await link(page, 'Classic').click();
    await shows(wayOut, 'The limit allows no more of this game today.');
    await button(page, 'play').click();
    await shows(display, 'so far it is $1.00. The next day starts');
    await shows(display, '9:00 AM GMT+9.');
  });

  test('for a break or a suspension is told so in every game, before pressing anything', async () => {
    const { house, id, page, display } = await annAt('slots/harbour', (house, id) =>
      house.manager.changeSuspension({ id, suspended: true, reason: 'Rude' }),
    );
    await shows(display, 'Suspended from play');
    await house.manager.changeSuspension({ id, suspended: false, reason: 'Sorry' });
    await comeBack(page);
    await shows(display, 'Good luck, Ann.');
    await house.account.startBreak({ id, days: 1 });
    for (const game of ['Bandit', 'Classic', 'Prize booth']) {
      await link(page, game).click();
      await page.getByRole('heading', { name: game, level: 1 }).waitFor();
      await eventually(() => display.innerText()).toMatch(/^On a break until/);
    }
  });
});
