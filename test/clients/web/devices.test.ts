import decodeQR from 'qr/decode.js';
import { expect, test } from 'vitest';
import {
  atRest,
  button,
  choosePlayer,
  comeBack,
  eventually,
  expectUsable,
  field,
  inBrowser,
  link,
  openTab,
  PHONE,
  pauseBetweenPresses,
  shows,
  tableRows,
} from '../../support/browser.ts';
import { scratchFolder } from '../../support/cli.ts';
import { pairingCode, startPairedServe } from '../../support/pairing.ts';

/** Reads the QR picture from the pixels on the screen. */
async function scan(page) {
  const png = await page.getByRole('img', { name: /^QR code/ }).screenshot();
  const { data, ...size } = await page.evaluate(
    async (bytes) => {
      const picture = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
      const { width, height } = picture;
      const canvas = new OffscreenCanvas(width, height).getContext('2d');
      canvas.drawImage(picture, 0, 0);
      return { width, height, data: canvas.getImageData(0, 0, width, height).data };
    },
    [...png],
  );
  return decodeQR({ ...size, data });
}

async function pair(page) {
  await atRest(page);
  await button(page, 'Pair this device').click();
}

inBrowser('pairing devices', () => {
  test('the manager pairs a tablet by its picture, though an answer is lost, and revokes it', async () => {
    const house = await startPairedServe(scratchFolder().path);
    const office = await openTab(`${house.url}/#/office/devices`, { alone: true });
    await field(office, 'Pairing code').fill('0000-0000');
    await pair(office);
    await shows(office.locator('main'), 'That code is wrong, used or expired.');
    await expectUsable(office);
    await field(office, 'Pairing code').fill((await pairingCode(house, 'Mia', 'manager')).code.toLowerCase());
    await pair(office);
    await field(office, 'Who will use it').fill('Ann Lee');
    await button(office, 'Make a code').dblclick();
    await shows(office.locator('.devices'), 'Code made');
    expect(await office.locator('.devices li').count()).toBe(2);
    await expectUsable(office);

    const tablet = await openTab(await scan(office), { viewport: PHONE });
    await tablet.route('**/local/pairings', (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await pair(tablet);
    await shows(tablet.locator('main'), 'No answer');
    await tablet.reload();
    await pair(tablet);
    await shows(tablet.locator('.account'), 'Ann Lee, attendant');
    await shows(office.locator('main'), 'Ann Lee is paired.');
    await link(tablet, 'Back office').click();
    await link(tablet, 'Dashboard').waitFor();
    expect(await link(tablet, 'Devices').count()).toBe(0);

    await office.getByRole('button', { name: /^Revoke Ann Lee/ }).click();
    await button(office.getByRole('dialog'), 'Revoke').click();
    await shows(office.locator('main'), 'Revoked Ann Lee (device');
    await comeBack(tablet);
    await shows(tablet.locator('main'), 'This device is no longer paired.');
  });

  test('every tab follows a change of person, and signing out revokes the device', async () => {
    const house = await startPairedServe(scratchFolder().path);
    const tablet = await openTab((await pairingCode(house, 'Ann')).link, { alone: true });
    await pair(tablet);
    await shows(tablet.locator('.account'), 'Ann, attendant');
    const second = await tablet.context().newPage();
    await second.goto(house.url);
    await shows(second.locator('.account'), 'Ann, attendant');

    await tablet.goto((await pairingCode(house, 'Bo', 'auditor')).link);
    await shows(tablet.locator('main'), 'This signs Ann out.');
    await pauseBetweenPresses(tablet);
    await pair(tablet);
    await shows(tablet.locator('.account'), 'Bo, auditor');
    await second.locator('.account', { hasText: 'Bo, auditor' }).waitFor();

    await button(tablet, 'Sign out').click();
    await Promise.all([tablet.waitForResponse('**/local/devices/*'), button(tablet, 'Unpair').click()]);
    await field(second, 'Pairing code').waitFor();
    const { items } = JSON.parse((await house.cli('devices', '--json')).stdout);
    expect(items.map(({ name, status }) => `${name} ${status}`)).toEqual(['Bo revoked', 'Ann revoked']);
  });

  test('a tablet that is paired again keeps its unsaved results', async () => {
    const house = await startPairedServe(scratchFolder().path);
    await house.cli('players', 'import', scratchFolder().file('names.txt', 'Amara'));
    const tablet = await openTab((await pairingCode(house, 'Ann')).link);
    await pair(tablet);
    await link(tablet, 'Prize booth').first().click();
    await choosePlayer(tablet, 'Amara');
    await field(tablet, 'Number of games').fill('1');
    await button(tablet, 'Play').click();
    await shows(field(tablet, 'List of results'), 'Amara');

    await tablet.goto((await pairingCode(house, 'Bo')).link);
    await pair(tablet);
    await shows(tablet.locator('.account'), 'Bo');
    await link(tablet, 'Prize booth').first().click();
    await eventually(() => tableRows(tablet, 'List of results')).toHaveLength(1);
  });
});
