import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { newDeviceToken } from '../../api/sign-in/devices.ts';
import { atRest, button, comeBack, field, inBrowser, link, openTab, shows } from '../support/browser.ts';
import { runCli, scratchFolder } from '../support/cli.ts';
import { startOidc } from '../support/oidc.ts';
import { pairDesk, pairingCode, startPairedServe } from '../support/pairing.ts';
import { connectTablet, LAPTOP, LAPTOP_V6, TABLET } from './two-machines.ts';

const tablet = await connectTablet();
afterAll(tablet.disconnect);
process.env.CHROMIUM = tablet.chromium;

const serve = (flags = [], host = LAPTOP) => startPairedServe(scratchFolder().path, { host, flags });
const bearer = (token) => ({ authorization: `Bearer ${token}` });

function certificateFor(address) {
  const { file } = scratchFolder();
  const [cert, key] = [file('cert.pem'), file('key.pem')];
  const recipe = `req -x509 -newkey rsa:2048 -nodes -days 30 -subj /CN=fair -addext subjectAltName=IP:${address}`;
  execFileSync('openssl', [...recipe.split(' '), '-out', cert, '-keyout', key], { stdio: 'pipe' });
  return { cert, key, flags: ['--cert', cert, '--key', key] };
}

test('another machine gets in only by pairing, and can make no code', async () => {
  const house = await serve();
  const status = async (path, options) => (await tablet.request(house.networkUrl + path, options)).status;
  const post = (path, body, headers = {}) => status(path, { method: 'POST', body, headers });
  const keys = join(house.env.XDG_CONFIG_HOME, 'reel-ledger', 'serving');
  const { key } = JSON.parse(readFileSync(join(keys, readdirSync(keys)[0]), 'utf8'));
  const manager = { subject: 'eve', roles: ['manager'] };
  expect(await status('/v1/me')).toBe(401);
  expect(await post('/local/tokens', manager, { host: '127.0.0.1' })).toBe(403);
  expect(await post('/local/owner-tokens', manager, { ...bearer(key), host: '127.0.0.1' })).toBe(403);

  const [{ code }, token] = [await pairingCode(house, 'Mia', 'manager'), newDeviceToken()];
  expect(await post('/local/pairings', { code, token })).toBe(200);
  const headers = bearer(token);
  expect(await status('/v1/me', { headers: { ...headers, origin: house.networkUrl } })).toBe(200);
  expect(await status('/v1/me', { headers: { ...headers, origin: `http://${TABLET}` } })).toBe(403);
  expect(await status('/v1/me', { headers: { ...headers, host: 'rebound.example' } })).toBe(403);
  expect(await post('/local/devices', { name: 'Eve', role: 'manager' }, headers)).toBe(403);

  const guesses = [];
  while (guesses.length < 6) guesses.push(await post('/local/pairings', { code: '0', token: newDeviceToken() }));
  expect(guesses).toEqual([403, 403, 403, 403, 403, 503]);
  const desk = await pairDesk(house, 'Ann');
  expect(await status(`/local/devices/${desk.device.id}`, { method: 'DELETE', headers })).toBe(200);
  await expect(desk.getMe()).rejects.toMatchObject({ status: 401 });

  expect(await house.cli('devices', '--url', house.networkUrl)).toMatchObject({ code: 0 });
  expect((await house.stop()).stderr).toMatch(/^This is plain HTTP.*\nStopped. Everything is saved.\n$/);
});

test('--cert and --key give HTTPS, and commands still sign in by themselves', async () => {
  const { cert, flags } = certificateFor(LAPTOP);
  const house = await serve(flags);
  const [{ code, link: address }, token] = [await pairingCode(house, 'Ann'), newDeviceToken()];
  expect(address).toBe(`https://${LAPTOP}:${new URL(house.url).port}/#/pair/${code}`);
  const request = { method: 'POST', body: { code, token }, headers: { origin: house.networkUrl } };
  const pair = (origin, options) => tablet.request(`${origin}/local/pairings`, { ...request, ...options });
  expect(await pair(house.networkUrl.replace('https', 'http'))).toEqual({ error: 'ECONNRESET' });
  expect(await pair(house.networkUrl, { ca: readFileSync(cert, 'utf8') })).toMatchObject({ body: { name: 'Ann' } });
  expect((await house.cli('devices', '--url', house.networkUrl)).stderr).toContain('is not trusted');
  expect((await house.stop()).stderr).toBe('Stopped. Everything is saved.\n');

  const other = certificateFor(TABLET);
  await expect(serve(['--cert', cert, '--key', other.key])).rejects.toThrow('is not the key of the certificate');
  expect((await (await serve(other.flags)).stop()).stderr).toContain(`it is for IP Address:${TABLET}, not ${LAPTOP}.`);
});

test("with --issuer, the issuer's accounts get in and nothing pairs", async () => {
  const studio = await startOidc({ isStudios: true });
  onTestFinished(studio.stop);
  const { issuer, audience, clientId, rolesClaim } = studio.outside;
  const { cert, flags } = certificateFor(LAPTOP);
  const house = await serve([
    ...flags,
    '--issuer',
    issuer,
    '--audience',
    audience,
    '--client-id',
    clientId,
    '--roles-claim',
    rolesClaim,
  ]);
  const ask = (path, options) =>
    tablet.request(house.networkUrl + path, { ca: readFileSync(cert, 'utf8'), ...options });
  expect((await ask('/v1/me', { headers: bearer(await studio.sign()) })).status).toBe(200);
  for (const path of ['tokens', 'owner-tokens', 'pairings']) {
    expect((await ask(`/local/${path}`, { method: 'POST', body: {} })).status).toBe(404);
  }
  expect((await house.stop()).stdout).toContain(`callbacks ${house.url}/, ${house.networkUrl}/ and`);
});

test('an IPv6 address serves too', async () => {
  const house = await serve([], LAPTOP_V6);
  const { token } = await pairDesk(house, 'Ann');
  expect((await tablet.request(`${house.networkUrl}/v1/me`, { headers: bearer(token) })).status).toBe(200);
});

test.each([
  ['0.0.0.0', 'a pairing code must lead to one address'],
  [TABLET, 'it is not an address of this machine'],
])("--host %s is refused, with this machine's addresses", async (host, why) => {
  expect(await runCli(['serve', '--host', host, '--data', scratchFolder().path])).toMatchObject({
    code: 1,
    stderr: `--host ${host} cannot be used: ${why}. This machine has ${LAPTOP} (laptop), ${LAPTOP_V6} (laptop).\n`,
  });
});

inBrowser("a tablet's browser", () => {
  test('pairs, plays and verifies without a secure context, until it is revoked', async () => {
    const house = await serve();
    const { link: address, device } = await pairingCode(house, 'Mia', 'manager');
    const page = await openTab(address);
    expect(await page.evaluate(() => [isSecureContext, typeof crypto.subtle])).toEqual([false, 'undefined']);
    await button(page, 'Pair this device').click();
    await link(page, 'Prize booth').click();
    await button(page, 'Add Player').click();
    await page.keyboard.type('Zoë\n');
    await shows(page.locator('.display'), 'Welcome, Zoë!');
    await field(page, 'Number of games').fill('1');
    await atRest(page);
    await button(page, 'Play').click();
    await field(page, 'End of the turn').waitFor();
    await link(page, 'History').click();
    await button(page, 'Reveal and verify').click();
    await shows(page.locator('.verdict'), 'This history is sound.');

    await link(page, 'API').click();
    await button(page, 'Copy').first().click();
    await shows(page.locator('main'), 'Selected, for you to copy.');
    expect(await page.evaluate(() => String(getSelection()))).toContain('reel-ledger token');

    await house.cli('devices', 'revoke', device.id);
    await comeBack(page);
    await link(page, 'Sign in').click();
    await shows(page.locator('main'), 'This device is no longer paired.');
  });
});
