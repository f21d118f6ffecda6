import { expect, test } from 'vitest';
import { SYMBOLS } from '../../../domain/games/reels.ts';
import { dollars } from '../../../domain/money.ts';
import {
  button,
  choosePlayer,
  eventually,
  expectUsable,
  field,
  houseWithPages,
  inBrowser,
  meters,
  PHONE,
  shows,
  symbols,
  visit,
} from '../../support/browser.ts';
import { winsOf } from '../../support/player.ts';

const lastWins = (page) => page.locator('.machine dd').allTextContents();

inBrowser('classic', () => {
  test('shows each machine, its last win, and Winner or Game Over, as the log has them', async () => {
    const house = await houseWithPages();
    const { player } = await house.account.enrol({ name: 'Ann' });
    const { rules } = await house.manager.getGames();
    const page = await visit(house, 'player', 'classic');
    await eventually(() => lastWins(page)).toEqual(['$0.00', '$0.00', '$0.00']);
    await shows(
      page.locator('.pay-table'),
      'Three sevens $14.00 Three of a kind $7.00 Two sevens $3.00 A pair $2.00 One seven $1.00',
    );
    await shows(page.locator('.warning'), 'returns 164.43% of its stakes');
    expect(await page.getByRole('main').getByRole('button').allInnerTexts()).toEqual(['play']);

    const results = new Set();
    let walletCents = 10_000;
    for (let plays = 1; plays <= 60 && results.size < 2; plays++) {
      await button(page, 'play').click();
      await eventually(() => house.events(player, 'Spun')).toHaveLength(plays);
      const spun = (await house.events(player, 'Spun')).at(-1);
      const paid = spun.winCents > 100 ? `Winner ${dollars(spun.winCents)}` : '$1.00 back';
      await shows(field(page, 'Result'), spun.winCents > 0 ? paid : 'Game Over');
      walletCents += spun.winCents - 100;
      expect((await meters(page)).Wallet).toBe(dollars(walletCents));
      expect(await symbols(page)).toEqual(spun.reels.flat().map((symbol) => SYMBOLS[symbol]));
      expect(await lastWins(page)).toEqual(
        spun.reels.map((line) => dollars(winsOf({ ...spun, reels: [line] }, rules)[0]?.winCents ?? 0)),
      );
      results.add(spun.winCents > 0);
    }
    expect(results.size).toBe(2);
    await expectUsable(page);
  });

  test('draws as many machines as the rules say, with 64 by 64 pictures, and refuses an empty wallet', async () => {
    const house = await houseWithPages();
    await house.publish((rules) =>
      Object.assign(rules, { startingCents: 99, classic: { ...rules.classic, machines: 10 } }),
    );
    await house.manager.addWalkIn({ name: 'Walt' });
    const page = await visit(house, 'attendant', 'classic', { viewport: PHONE });
    await choosePlayer(page, 'Walt');
    await eventually(() => lastWins(page)).toHaveLength(10);
    const sizes = await page
      .locator('.machine img')
      .evaluateAll((all) => all.map(({ width, height }) => `${width}x${height}`));
    expect(sizes).toEqual(Array(30).fill('64x64'));
    await button(page, 'play').click();
    await shows(field(page, 'Result'), 'The wallet holds too little: $0.99, and the stake is $1.00.');
    await expectUsable(page);
  });
});
