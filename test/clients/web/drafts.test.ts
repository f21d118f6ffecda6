import { expect, test } from 'vitest';
import {
  atRest,
  button,
  comeBack,
  eventually,
  field,
  giveUp,
  houseWithPages,
  inBrowser,
  link,
  shows,
  signIn,
  visit,
} from '../../support/browser.ts';
import { HARBOUR, publishSlot } from '../../support/slots.ts';

/** Lets the house hear the next publication, and holds its answer until `release` is called. */
async function holdAnswer(page, path) {
  const held = { release: null };
  await page.route(path, async (route) => {
    if (route.request().method() !== 'PUT' || held.release) return route.fallback();
    const response = await route.fetch();
    held.release = () => route.fulfill({ response });
  });
  return held;
}

async function anotherTab(page, house, path) {
  const tab = await page.context().newPage();
  await tab.goto(`${house.url}/#/${path}`);
  await signIn(tab, 'manager', 'Max');
  return tab;
}

const EDITORS = {
  rules: {
    path: 'office/rules',
    route: '**/v1/games',
    label: 'Machines',
    yes: 'Publish these changes',
    publishTheirs: (house) => house.publish(({ classic }) => Object.assign(classic, { machines: 9 })),
  },
  slot: {
    path: 'office/slots/harbour',
    route: '**/v1/slots/harbour',
    label: 'Coins a round',
    yes: 'Publish this revision',
    publishTheirs: (house) => publishSlot(house, 'harbour', { ...HARBOUR, costCoins: 9 }),
  },
};

async function publishingSeven({ path, route, label, yes }) {
  const house = await houseWithPages();
  await publishSlot(house);
  const page = await visit(house, 'manager', path, { name: 'Max', alone: true });
  const held = await holdAnswer(page, route);
  await field(page, label).fill('7');
  await button(page, 'Publish').click();
  await button(page, yes).click();
  await eventually(() => held.release).not.toBe(null);
  return { house, page, held };
}

inBrowser('a draft', () => {
  test.each(Object.entries(EDITORS))(
    'of the %s keeps what is typed during a slow publish, in every tab, until it is discarded',
    async (_, editor) => {
      const { house, page, held } = await publishingSeven(editor);
      await field(page, editor.label).fill('8');
      await held.release();
      await shows(page.locator('.publish-bar'), 'is published');
      await shows(page.locator('.publish-bar'), 'Your changes are not published.');
      expect(await page.locator('.changes').count()).toBe(0);

      const tab = await anotherTab(page, house, editor.path);
      expect(await field(tab, editor.label).inputValue()).toBe('8');
      for (const answer of ['Cancel', 'Discard it']) {
        expect(await field(page, editor.label).inputValue()).toBe('8');
        await atRest(tab);
        await button(tab, 'Discard').click();
        await button(tab, answer).click();
      }
      await eventually(() => field(page, editor.label).inputValue()).toBe('7');
    },
  );

  test.each(Object.entries(EDITORS))(
    'of the %s that was published does not come back when the answer is lost',
    async (_, editor) => {
      const { house, page } = await publishingSeven(editor);
      await page.close();
      await editor.publishTheirs(house);
      const tab = await anotherTab(page, house, editor.path);
      await eventually(() => field(tab, editor.label).inputValue()).toBe('9');
      expect(await button(tab, 'Discard').isDisabled()).toBe(true);
    },
  );

  test('of the rules shows the return that it would publish, and gives no two prizes one name', async () => {
    const house = await houseWithPages();
    const page = await visit(house, 'manager', 'office/rules');
    await field(page, 'Prize 1').fill('mug');
    await shows(page.locator('.field .wrong'), 'Prize 3 has this name too.');
    await field(page, 'Prize 1').fill('Sticker');
    expect(await button(page, 'Discard').isDisabled()).toBe(true);
    await field(page, 'A triple pays, in bets').fill('60');
    await button(page, 'Publish').click();
    await shows(page.getByRole('dialog'), 'Return of bandit 440.82% 1371.43%');
    await shows(page.getByRole('dialog'), 'the house loses money on it.');
  });

  test('of a slot that is broken takes what `slots show --json` prints', async () => {
    const house = await houseWithPages();
    const shown = await publishSlot(house, 'harbour', { ...HARBOUR, name: 'Pasted' });
    const page = await visit(house, 'manager', 'office/slots/copy');
    await field(page, 'Rows').fill('many');
    await field(page, 'JSON').press('ControlOrMeta+a');
    await page.keyboard.insertText(JSON.stringify(await house.manager.getSlot({ game: shown.id })));
    await shows(page.locator('.publish-bar'), 'Returns 80.03%.');
    await link(page.locator('h2'), 'Slots').click();
    await shows(page.locator('.slot-list'), 'Your draft: copy');
  });

  test("that changes nothing any more does not undo a colleague's later change", async () => {
    const house = await houseWithPages();
    const page = await visit(house, 'manager', 'office/rules');
    const machines = field(page, 'Machines');
    async function colleaguePublishes(count) {
      await house.publish(({ classic }) => Object.assign(classic, { machines: count }));
      await comeBack(page);
      await eventually(() => button(page, 'Discard').isDisabled()).toBe(true);
      expect(await machines.inputValue()).toBe(String(count));
    }
    await machines.fill('7');
    await button(page, 'Publish').click();
    await giveUp(page, '**/v1/games', button(page, 'Publish these changes'));
    await machines.fill('3');
    await colleaguePublishes(9);
    await machines.fill('5');
    await colleaguePublishes(5);
  });
});
