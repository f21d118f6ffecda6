import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import {
  button,
  choosePlayer,
  downloaded,
  eventually,
  field,
  houseWithPages,
  inBrowser,
  link,
  playUntilPrize,
  shows,
  tableRows,
  visit,
} from '../../support/browser.ts';
import { winPrize } from '../../support/house.ts';

const renameAll = (house, word) =>
  house.publish(({ prize }) =>
    Object.assign(prize, { maxGames: 1, names: prize.names.map((_, index) => `${word} ${index + 1}`) }),
  );

inBrowser('a prize keeps the name that it was won under', () => {
  test('in the report, the hand-overs and the history, and the editor warns of a rename', async () => {
    const house = await houseWithPages();
    const { player } = await house.manager.addWalkIn({ name: 'Walt' });
    await renameAll(house, 'Bicycle');
    const { prize, receipt } = await winPrize(house.manager, player.id);
    await house.manager.restock({ prize, quantity: 2 });
    await renameAll(house, 'Pencil');
    while ((await winPrize(house.manager, player.id)).prize !== prize);
    await house.caughtUp();
    const [bicycle, pencil] = [`Bicycle ${prize}`, `Pencil ${prize}`];

    const page = await visit(house, 'manager', 'office/prizes', { name: 'Mia' });
    await choosePlayer(page, 'Walt');
    await shows(page.locator('.prizes-won'), `${pencil} 1 won, 0 handed over After ${bicycle}`);
    await eventually(async () => (await tableRows(page, 'Finished turns'))[0]?.at(-1)).toBe(pencil);
    for (const name of [bicycle, pencil]) {
      await button(page, `Hand over ${name}`).click();
      await shows(page.getByRole('status'), `${name} handed over.`);
    }

    await link(page, 'History').click();
    await eventually(async () => (await page.locator('.commit-list p').allTextContents()).slice(0, 3)).toEqual([
      `Was handed a prize by mia: ${pencil}.`,
      `Was handed a prize by mia: ${bicycle}.`,
      expect.stringContaining(`Won a prize: ${pencil}.`),
    ]);
    await field(page, 'Version').fill(String(receipt.version));
    await shows(page.locator('.commit-list'), `Won a prize: ${bicycle}.`);

    await house.manager.restock({ prize, quantity: 3 });
    await page.goto(`${house.url}/#/office/rules`);
    await field(page, `Prize ${prize}`).fill('Kite');
    await button(page, 'Publish').click();
    await shows(page.getByRole('dialog').locator('.warning'), pencil);
  });

  test("in the booth's ending, list and CSV", async () => {
    const house = await houseWithPages();
    await renameAll(house, 'Bicycle');
    const { player } = await house.account.enrol({ name: 'Ann' });
    const page = await visit(house, 'player', 'booth');
    await playUntilPrize(page);
    const bicycle = `Bicycle ${(await house.events(player, 'PrizeAwarded'))[0].prize}`;
    await renameAll(house, 'Pencil');
    await page.reload();
    await shows(field(page, 'End of the turn'), `Your prize: ${bicycle}`);
    expect((await tableRows(page, 'List of results'))[0].at(-1)).toBe(bicycle);
    const csv = await downloaded(page, button(page, 'Save Data/Clear List'));
    expect(parse(csv, { bom: true, columns: true }).at(-1).prize).toBe(bicycle);
  });
});
