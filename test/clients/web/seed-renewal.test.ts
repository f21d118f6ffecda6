import { expect, test } from 'vitest';
import { exportText } from '../../../api/client/export.ts';
import { SEED_RENEWED } from '../../../clients/sentences.ts';
import { verify } from '../../../domain/audit/verify.ts';
import {
  atRest,
  button,
  eventually,
  expectUsable,
  field,
  houseWithPages,
  inBrowser,
  shows,
  signIn,
  visit,
} from '../../support/browser.ts';
import { runCli, scratchFolder } from '../../support/cli.ts';
import { collect, fileOf } from '../../support/house.ts';

/** Ann has played once at the bandit on a seed of her own, and then a manager has revealed it. */
async function revealedAtTheBandit(options = {}) {
  const house = await houseWithPages();
  const { player } = await house.account.enrol({ name: 'Ann' });
  await house.account.addMoney({ id: 'me', amountCents: 1000 });
  const page = await visit(house, 'player', 'history', options);
  await page.getByText('Seeds', { exact: true }).click();
  await field(page, 'A client seed of your own').fill('lucky');
  await button(page, 'Use it').click();
  await page.getByText('Your seed is part of every draw').waitFor();
  await page.goto(`${house.url}/#/bandit`);
  await button(page, 'Play').click();
  await eventually(() => house.events(player, 'Spun')).toHaveLength(1);
  await atRest(page);
  const exported = scratchFolder().file('house.jsonl');
  expect((await runCli(['export', '--reveal', '--url', house.url, '--out', exported])).code).toBe(0);

  async function expectFair({ spins, renewals }) {
    await eventually(() => house.events(player, 'Spun')).toHaveLength(spins);
    await atRest(page);
    expect(await house.events(player, 'Spun')).toHaveLength(spins);
    expect(await house.events(player, 'SeedRotated')).toHaveLength(2 + renewals);
    const history = await collect(exportText(house.manager, { player: player.id }));
    expect(await verify(fileOf(history.join('')))).toMatchObject({ ok: true, steerableDraws: 0 });
  }
  return { house, page, expectFair };
}

inBrowser("after a manager's reveal, a page", () => {
  test('that was open chooses one new seed for a double click, and says so', async () => {
    const { page, expectFair } = await revealedAtTheBandit();
    await button(page, 'Play').dblclick();
    await shows(page.locator('.notices'), SEED_RENEWED);
    await expectFair({ spins: 2, renewals: 1 });
    await expectUsable(page);
    await button(page, 'Dismiss').click();
    await button(page, 'Play').click();
    await expectFair({ spins: 3, renewals: 1 });
    expect(await page.locator('.notices').innerText()).toBe('');
  });

  test('that is opened later does so too, and the two tabs then share that seed', async () => {
    const { house, page, expectFair } = await revealedAtTheBandit({ alone: true });
    const second = await page.context().newPage();
    await second.goto(`${house.url}/#/bandit`);
    await signIn(second, 'player');
    for (const [index, tab] of [second, page, second, page].entries()) {
      await button(tab, 'Play').click();
      await expectFair({ spins: 2 + index, renewals: 1 });
    }
    await shows(second.locator('.notices'), SEED_RENEWED);
  });

  test.each(['before', 'after'])('that is reloaded %s the house has the new seed spins once', async (when) => {
    const { page, expectFair } = await revealedAtTheBandit();
    const held = new Promise((resolve) =>
      page.route('**/seed-rotations', (route) => resolve(when === 'after' && route.fetch()), { times: 1 }),
    );
    await button(page, 'Play').click();
    await held;
    await page.reload();
    await shows(page.locator('.notices'), 'Your last request went through, once.');
    await expectFair({ spins: 2, renewals: 1 });
  });

  test('whose network is cut before it has a new seed stakes nothing until it is back', async () => {
    const { page, expectFair } = await revealedAtTheBandit();
    await page.route('**/seed-rotations', (route) => route.abort());
    await button(page, 'Play').click();
    await button(page, 'Try again').waitFor();
    await page.unroute('**/seed-rotations');
    await button(page, 'Try again').click();
    await shows(page.locator('.notices'), SEED_RENEWED);
    await expectFair({ spins: 2, renewals: 1 });
  });
});
