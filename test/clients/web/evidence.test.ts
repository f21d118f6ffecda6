import { cp } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { checkpointsIn, receiptsIn } from '../../../clients/cli/audit/evidence-files.ts';
import { verify } from '../../../domain/audit/verify.ts';
import { formatKey, parseKey, verifierKey } from '../../../domain/core/signed-note.ts';
import { parseSignedReceipt } from '../../../domain/signatures/statements.ts';
import { startLocalHouse } from '../../../infra/local/local-house.ts';
import {
  atRest,
  button,
  downloaded,
  eventually,
  expectUsable,
  houseWithPages,
  inBrowser,
  shows,
  signIn,
  visit,
} from '../../support/browser.ts';
import { scratchFolder } from '../../support/cli.ts';
import { fileOf, reconcile } from '../../support/house.ts';

async function press(page, name) {
  await atRest(page);
  await button(page, name).click();
}

/** One command of the player's, from the History page. */
async function chooseSeed(page, seed) {
  const input = page.getByLabel('A client seed of your own');
  if (!(await input.isVisible())) await page.getByText('Seeds', { exact: true }).click();
  await input.fill(seed);
  await press(page, 'Use it');
  await shows(page.locator('.seeds'), seed);
}

async function savedVersions(page) {
  await atRest(page);
  const receipts = await receiptsIn(await downloaded(page, button(page, 'Save receipts')));
  return receipts.map((note) => parseSignedReceipt(note).pins[0].version);
}

const storedNames = (page) => page.evaluate(() => Object.keys(localStorage).filter((name) => / receipt /.test(name)));

async function annsHistory(options = {}) {
  const house = await houseWithPages();
  const { player, receipt } = await house.account.enrol({ name: 'Ann' });
  return { house, player, receipt, page: await visit(house, 'player', 'history', options) };
}

inBrowser('the evidence that a browser keeps', () => {
  test("holds both tabs' receipts and the first release's, and outlasts full storage", async () => {
    const { page, receipt } = await annsHistory({ alone: true });
    await page.evaluate((old) => localStorage.setItem('reel-ledger receipts', JSON.stringify([old])), receipt);
    const other = await page.context().newPage();
    await other.goto(page.url());
    await signIn(other, 'player');
    await chooseSeed(page, 'this tab');
    await chooseSeed(other, 'that tab');
    await other.close();

    await page.evaluate(() => {
      for (let size = 2 ** 22, index = 0; size >= 1; index++) {
        try {
          localStorage.setItem(`filler ${index}`, 'x'.repeat(size));
        } catch {
          size /= 2;
        }
      }
    });
    await chooseSeed(page, 'no room');
    await shows(page.locator('.notices'), 'This browser has no room for more receipts.');
    expect(await savedVersions(page)).toEqual([2, 3, 4]);
    expect(await storedNames(page)).toHaveLength(2);

    await page.evaluate(() => localStorage.removeItem('filler 0'));
    await chooseSeed(page, 'room again');
    await page.reload();
    expect(await savedVersions(page)).toEqual([2, 3, 4, 5]);
    await atRest(page);
    expect(await receiptsIn(await downloaded(page, button(page, 'Save unsigned receipts')))).toEqual([receipt]);
    await press(page, 'Verify');
    await shows(page.locator('.verdict'), '5 receipts kept by this browser matched');
    await shows(page.locator('.signatures'), 'That the house gave 1 receipt with no signature');
  });

  test('stays within its bound, and keeps the oldest and the newest', async () => {
    const { page, player } = await annsHistory();
    await page.evaluate(() => {
      for (let version = 1; version <= 1000; version++)
        localStorage.setItem(`reel-ledger receipt player-other ${version} ${'a'.repeat(64)}`, '');
    });
    await chooseSeed(page, 'one more');
    const places = (await storedNames(page)).map((name) => name.split(' ').slice(2, 4).join(' '));
    expect(places).toHaveLength(1000);
    expect(places).toEqual(expect.arrayContaining(['player-other 1', 'player-other 1000', `${player.stream} 2`]));
  });

  test('says when the keys or the name change, goes on with the key from before, and finds a wrong signature', async () => {
    const { house, page } = await annsHistory();
    await chooseSeed(page, 'mine');
    const { origin, id, publicKey } = parseKey((await house.manager.getKeys()).keys[0]);
    const list = (key) => page.route('**/v1/keys', (route) => route.fulfill({ json: { keys: [formatKey(key)] } }));
    expect(await page.locator('.notice').count()).toBe(0);

    const newKey = verifierKey(origin, publicKey.toReversed());
    await list(newKey);
    await page.reload();
    const told = `The house has a new signing key, ${newKey.id}. The house no longer lists its signing key ${id}.`;
    await shows(page.locator('.notices'), told);
    await page.reload();
    await shows(page.locator('.notices'), told);
    await press(page, 'Verify');
    await shows(page.locator('.signatures'), `Key ${id} of ${origin} has been in this browser since`);
    await shows(page.locator('.signatures'), 'The house no longer lists it.');
    await expectUsable(page);
    await press(page, 'Dismiss');
    await eventually(() => page.locator('.notice').count()).toBe(0);

    const [name] = await storedNames(page);
    await page.evaluate((name) => {
      const note = atob(localStorage.getItem(name));
      localStorage.setItem(name, btoa(note.slice(0, -20) + (note.at(-20) === 'A' ? 'B' : 'A') + note.slice(-19)));
    }, name);
    await press(page, 'Verify');
    await shows(page.locator('.verdict'), `version 2: The signature is wrong: key ${id} did not sign`);

    await list(verifierKey('another/house', publicKey));
    await press(page, 'Verify');
    await shows(page.locator('.notices'), `The house now signs as another/house, not ${origin}.`);
    await shows(page.locator('.verdict'), '1 receipt kept by this browser matched');
    await shows(page.locator('.signatures'), 'no signature was checked');
  });

  test('holds the whole house to its checkpoints, and calls two that disagree proof', async () => {
    const { house, twin } = await twinHouses();
    await house.manager.addWalkIn({ name: 'Walt' });
    await reconcile(house);
    const page = await visit(house, 'auditor', 'history');
    await press(page, 'Verify');
    await shows(page.locator('.signatures'), "The house's latest checkpoint covers 1 of 1 commit.");
    await press(page, 'Verify');
    await shows(page.locator('.signatures'), 'The checkpoint kept from the last check covers 1 of 1 commit');

    await page.route(/\/v1\/(checkpoint|journal|streams)/, async (route) =>
      route.fulfill({ response: await route.fetch({ url: route.request().url().replace(house.url, twin.url) }) }),
    );
    await press(page, 'Verify');
    await shows(page.locator('.verdict'), 'the journal is gone');
    await twin.manager.addWalkIn({ name: 'Wanda' });
    await reconcile(twin);
    await press(page, 'Verify');
    await shows(page.locator('.verdict'), 'The checkpoint of 1 entry: The journal does not give its root');
    await shows(page.locator('.verdict'), 'proof against the house. The house signed two different checkpoints');
    await expectUsable(page);
    const saved = async (name) => atRest(page).then(() => downloaded(page, button(page, name)));
    const checkpoints = await checkpointsIn(await saved('Save checkpoints'));
    const { keys } = await house.manager.getKeys();
    expect((await verify(fileOf(await saved('Export')), { checkpoints, keys })).contradictions).toHaveLength(1);

    await press(page, 'Forget the receipts');
    await button(page, 'Forget them').click();
    await press(page, 'Verify');
    await shows(page.locator('.verdict'), 'This history is sound.');
  });

  test('asks the house by itself to prove that it only grew, for a player too, and keeps the evidence if it cannot', async () => {
    const { house, twin } = await twinHouses();
    async function grow(which, ...names) {
      for (const name of names) {
        await which.manager.addWalkIn({ name });
        await reconcile(which);
      }
    }
    await grow(house, 'Walt');
    const page = await visit(house, 'player', 'history');
    const watch = page.locator('.watch');
    await shows(watch, "now keeps the house's signature");
    await grow(house, 'Xia', 'Yan');
    await page.route('**/v1/proofs/**', (route) => route.abort());
    await page.reload();
    await shows(watch, 'Not checked');
    await page.unroute('**/v1/proofs/**');
    await press(page, 'Check again');
    await shows(watch, 'The house proved that its journal only grew');

    const kept = await house.manager.getCheckpoint();
    await grow(twin, 'Ada', 'Ben', 'Cat', 'Dov', 'Eve', 'Fay');
    await page.route(/\/v1\/(checkpoint|proofs)/, async (route) =>
      route.fulfill({ response: await route.fetch({ url: route.request().url().replace(house.url, twin.url) }) }),
    );
    for (let visits = 0; visits < 2; visits++) {
      await page.reload();
      await shows(watch.getByRole('alert'), 'is not proved to start with');
    }
    await expectUsable(page);
    const saved = await checkpointsIn(await downloaded(page, button(page, 'Save the checkpoints')));
    expect(saved).toEqual([kept, await twin.manager.getCheckpoint()]);
    await press(page, 'Forget the earlier one');
    await button(page, 'Forget it').click();
    await shows(watch, "now keeps the house's signature on its journal of 6 entries");
  });
});

/** Two houses with the same secrets, so that one can play the other after its owner has rewritten it. */
async function twinHouses() {
  const [first, second] = [scratchFolder().path, scratchFolder().path];
  await (await startLocalHouse({ port: 0, dataDir: first, notify: expect.fail })).stop();
  await cp(first, second, { recursive: true });
  return { house: await houseWithPages({ dataDir: first }), twin: await houseWithPages({ dataDir: second }) };
}
