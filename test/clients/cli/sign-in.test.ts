import { once } from 'node:events';
import { mkdtemp, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { CLI_CALLBACK_URL, discoverySettings } from '../../../api/sign-in/settings.ts';
import { SignInError } from '../../../clients/cli/failure.ts';
import { accessToken, signIn, signOut } from '../../../clients/cli/sign-in/session.ts';
import { outsideIdentity } from '../../../infra/local/sign-in/outside-identity.ts';
import { scratchFolder, spawnCli, startCli, startServe } from '../../support/cli.ts';
import { caller, startHouse, testHouse } from '../../support/house.ts';
import { browseLogin, startOidc } from '../../support/oidc.ts';

// The callback's port is fixed, so every test that signs in from a terminal is in this file, one after another.
let oidc;
let house;
let settings;
let configFolder;

beforeEach(async () => {
  oidc = await startOidc();
  settings = oidc.identity.settings;
  house = await startHouse({ identity: oidc.identity });
  configFolder = await mkdtemp(join(tmpdir(), 'reel-ledger-sign-in-'));
  vi.stubEnv('XDG_CONFIG_HOME', configFolder);
  vi.stubEnv('BROWSER', 'none');
});

afterEach(async () => {
  vi.unstubAllEnvs();
  await house.stop();
  await oidc.stop();
  await rm(configFolder, { recursive: true });
});

/** Signs in with `browse` as the user, and gives the last page that they saw. */
async function signInBy(browse) {
  let page;
  await signIn(house.url, settings, (address) => {
    page = browse(address);
  });
  return page;
}

const signInAs = (account) => signInBy((address) => browseLogin(address, { account }));
const token = () => accessToken(house.url, settings);
const me = () => caller(house.url, token).getMe();

async function sessionFile() {
  const names = await readdir(join(configFolder, 'reel-ledger'));
  expect(names).toHaveLength(1);
  return join(configFolder, 'reel-ledger', names[0]);
}

async function expectRefusal(promise, sentence) {
  await expect(promise).rejects.toThrow(SignInError);
  await expect(promise).rejects.toThrow(sentence);
}

describe('signing in', () => {
  test("gives a token that the house accepts, with the account's roles", async () => {
    expect(await signInAs('mia')).toEqual({ status: 200, text: expect.stringContaining('You are signed in') });
    expect(await me()).toEqual({ subject: 'mia', roles: ['manager'], playerId: null });
    expect(oidc.grants).toEqual(['authorization_code']);
  });

  test('asks who it is after a logout, though the browser still has a session', async () => {
    const cookies = new Map();
    await signInBy((address) => browseLogin(address, { account: 'mia' }, cookies));
    await signOut(house.url, settings);
    const cancelled = signInBy((address) => browseLogin(address, { cancel: 'yes' }, cookies));
    await expectRefusal(cancelled, 'did not sign you in (access_denied)');
  });

  test('keeps the session where only the user can read it, even in place of a file that others could', async () => {
    await signInAs('mia');
    const path = await sessionFile();
    await rm(path);
    await writeFile(path, '', { mode: 0o644 });
    await signInAs('ann');

    expect((await stat(await sessionFile())).mode & 0o777).toBe(0o600);
    expect((await stat(join(configFolder, 'reel-ledger'))).mode & 0o777).toBe(0o700);
    expect((await me()).subject).toBe('ann');
  });

  test('turns away a callback that is not its own, and goes on waiting', async () => {
    let stray;
    await signInBy(async (address) => {
      stray = await fetch(`${CLI_CALLBACK_URL}?code=old&state=old`);
      return browseLogin(address, { account: 'ann' });
    });
    expect(stray.status).toBe(400);
    expect((await me()).subject).toBe('ann');
  });

  test('says so if the user cancels, and keeps the session that there was', async () => {
    await signInAs('mia');
    const cancelled = signInBy((address) => browseLogin(address, { cancel: 'yes' }));
    await expectRefusal(cancelled, 'did not sign you in (access_denied)');
    expect((await me()).subject).toBe('mia');
  });

  test("refuses an ID token with another sign-in's nonce", async () => {
    oidc.policy.nonceFor = () => 'another';
    await expectRefusal(signInAs('mia'), 'gave no usable answer');
    await expectRefusal(token(), 'not signed in');
  });

  test('names the port if something else has it', async () => {
    const other = createServer().listen(new URL(CLI_CALLBACK_URL).port, '127.0.0.1');
    onTestFinished(() => once(other.close(), 'close'));
    await once(other, 'listening');
    await expectRefusal(signInAs('mia'), 'needs port 8976, which cannot be used (EADDRINUSE)');
  });

  test('names the file if it cannot be saved', async () => {
    await writeFile(join(configFolder, 'reel-ledger'), '');
    await expectRefusal(signInAs('mia'), `cannot be saved in ${configFolder}`);
  });

  test.each([
    ['authorizationEndpoint', 'not an address'],
    ['authorizationEndpoint', 'file:///sign-in.html'],
    ['tokenEndpoint', 'http://sign-in.invalid/token'],
  ])('refuses settings whose %s is %s', async (name, address) => {
    const show = vi.fn();
    await expectRefusal(signIn(house.url, { ...settings, [name]: address }, show), 'not HTTPS');
    expect(show).not.toHaveBeenCalled();
  });
});

describe('an access token', () => {
  test.each([false, true])('is refreshed when it is about to expire (rotation: %s)', async (rotatesRefreshTokens) => {
    Object.assign(oidc.policy, { accessTokenSeconds: 60, rotatesRefreshTokens });
    await signInAs('ann');
    await token();
    Object.assign(oidc.policy, { accessTokenSeconds: 3600, groups: { ann: ['attendant'] } });

    expect((await me()).roles).toEqual(['attendant']);
    expect(await token()).toBe(await token());
    expect(oidc.grants).toEqual(['authorization_code', 'refresh_token', 'refresh_token']);
  });

  test('is used to its end if there is no refresh token', async () => {
    await signInAs('mia');
    const path = await sessionFile();
    const { refreshToken, ...session } = JSON.parse(await readFile(path, 'utf8'));
    await writeFile(path, JSON.stringify({ ...session, expiresAtMs: Date.now() + 240_000 }));
    expect(await token()).toBe(session.accessToken);
    await writeFile(path, JSON.stringify({ ...session, expiresAtMs: Date.now() }));
    await expectRefusal(token(), 'Your sign-in has expired.');
  });

  test('is given to many commands at once', async () => {
    oidc.policy.accessTokenSeconds = 60;
    await signInAs('ann');
    const callers = await Promise.all(Array.from({ length: 8 }, me));
    expect(callers.map(({ subject }) => subject)).toEqual(Array(8).fill('ann'));
    await sessionFile();
  });

  test('asks for a login when there has been none', async () => {
    await expectRefusal(token(), `not signed in to this house. Run: reel-ledger login --url ${house.url}`);
  });

  test.each(['', '{"format":1', 'null', '{"format":2}'])('asks for a login when the file holds %j', async (text) => {
    await signInAs('mia');
    await writeFile(await sessionFile(), text);
    await expectRefusal(token(), 'not signed in');
  });

  test('asks for a login when the refresh is refused', async () => {
    Object.assign(oidc.policy, { accessTokenSeconds: 60 });
    await signInAs('ann');
    oidc.policy.disabled.push('ann');
    await expectRefusal(token(), 'Your sign-in has expired. Run: reel-ledger login');
  });

  test('is not given for another house, or once the house names another sign-in server', async () => {
    await signInAs('mia');
    await expectRefusal(accessToken(oidc.url, settings), 'not signed in');
    await expectRefusal(accessToken(house.url, { ...settings, tokenEndpoint: `${house.url}/token` }), 'not signed in');
    await expectRefusal(accessToken(house.url, { ...settings, clientId: 'another' }), 'not signed in');
  });

  test('keeps the session when the sign-in server is down', async () => {
    oidc.policy.accessTokenSeconds = 60;
    await signInAs('mia');
    const saved = await readFile(await sessionFile(), 'utf8');
    await oidc.stop();

    await expectRefusal(token(), `The sign-in server at ${oidc.url} gave no usable answer`);
    expect(await readFile(await sessionFile(), 'utf8')).toBe(saved);
  });
});

describe('signing out', () => {
  let refreshToken;
  beforeEach(async () => {
    await signInAs('mia');
    ({ refreshToken } = JSON.parse(await readFile(await sessionFile(), 'utf8')));
  });

  test('revokes the refresh token and removes the session', async () => {
    expect(await signOut(house.url, settings)).toBe('revoked');
    expect(await oidc.isAlive(refreshToken)).toBe(false);
    await expectRefusal(token(), 'not signed in');
  });

  test('keeps the session when the sign-in server is down, so that it can be tried again', async () => {
    await oidc.stop();
    await expectRefusal(signOut(house.url, settings), /gave no usable answer.*You are still signed in\.$/);
    await sessionFile();
  });

  test.each([
    ['names nowhere to revoke, as the release did', () => ({ revocationEndpoint: undefined })],
    ['names another server to revoke at', () => ({ revocationEndpoint: `${house.url}/revoke` })],
    ['has moved to another client', () => ({ clientId: 'another' })],
  ])('only removes the session if the house %s', async (_, change) => {
    expect(await signOut(house.url, { ...settings, ...change() })).toBe('removed');
    expect(await oidc.isAlive(refreshToken)).toBe(true);
    await expectRefusal(token(), 'not signed in');
  });
});

describe('the command line', () => {
  const options = () => ({ env: { XDG_CONFIG_HOME: configFolder, BROWSER: 'none', REEL_LEDGER_URL: house.url } });

  async function login(form) {
    const { shows, ended } = startCli(['login'], options());
    const [, address] = await shows(/(http\S+)\n/, 'stderr');
    await browseLogin(address, form);
    return ended;
  }

  test('gets from the address alone to a first call in two commands, and other commands use the sign-in', async () => {
    oidc.policy.accessTokenSeconds = 60;
    expect(await login({ account: 'mia' })).toMatchObject({ code: 0, stdout: `Signed in to ${house.url}.\n` });

    const { code, stdout, stderr } = await spawnCli(['token'], options());
    expect([code, stderr]).toEqual([0, '']);
    expect(await caller(house.url, () => stdout.trimEnd()).getMe()).toMatchObject({
      subject: 'mia',
      roles: ['manager'],
    });
    expect(oidc.grants).toEqual(['authorization_code', 'refresh_token']);
    expect(await spawnCli(['reconcile'], options())).toMatchObject({ code: 0, stderr: '' });
  });

  test('logs out, and says so if there was nothing to log out of', async () => {
    await signInAs('mia');
    for (const stdout of [`Signed out of ${house.url}.\n`, `You were not signed in to ${house.url}.\n`]) {
      expect(await spawnCli(['logout'], options())).toEqual({ code: 0, stdout, stderr: '' });
    }
  });

  test('fails with a sentence after a cancelled login, and prints nothing that could pass for a token', async () => {
    expect(await login({ cancel: 'yes' })).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/access_denied\)\.\n$/),
    });
    expect(await spawnCli(['token'], options())).toEqual({
      code: 1,
      stdout: '',
      stderr: `You are not signed in to this house. Run: reel-ledger login --url ${house.url}\n`,
    });
  });
});

describe("a studio's own issuer", () => {
  let studio;
  beforeEach(async () => {
    studio = await startOidc({ isStudios: true });
    return studio.stop;
  });

  /** Signs in as the manager, and gives a way to run commands as her. */
  async function logIn(url) {
    const env = { XDG_CONFIG_HOME: configFolder, BROWSER: 'none', REEL_LEDGER_URL: url };
    const login = startCli(['login'], { env });
    const [address] = await login.shows(/http:\S+(?=\n)/, 'stderr');
    await browseLogin(address, { account: 'mia' });
    expect(await login.ended).toMatchObject({ code: 0 });
    return (...args) => spawnCli(args, { env });
  }

  test('is what serve, login and players find go by, and nobody else is signed in', async () => {
    const { issuer, audience, clientId, rolesClaim } = studio.outside;
    const flags = ['--issuer', issuer, '--audience', audience, '--client-id', clientId, '--roles-claim', rolesClaim];
    const { url } = await startServe(
      scratchFolder().path,
      ...flags,
      '--audience',
      'shop',
      '--allow-origin',
      'http://localhost:5173',
    );
    expect((await (await fetch(`${url}/sign-in.json`)).json()).audience).toBe(audience);
    expect((await caller(url, () => studio.sign({ aud: 'shop' })).send('GET', '/me')).status).toBe(200);
    const request = { method: 'POST', body: '{"subject":"eve"}', headers: { origin: 'http://localhost:5173' } };
    const { status, headers } = await fetch(`${url}/local/tokens`, request);
    expect([status, headers.get('access-control-allow-origin')]).toEqual([404, 'http://localhost:5173']);

    const run = await logIn(url);
    const { id } = (await caller(url, () => studio.sign()).enrol({ name: 'Annika' })).player;
    expect(await run('players', 'find', '--account', 'ann')).toMatchObject({ code: 0, stdout: `${id}  Annika\n` });
    await caller(url, () => studio.sign({ realm_access: { roles: ['manager'] } })).removePlayer({ id });
    expect((await run('players', 'find', '--account', 'ann')).stdout).toBe(`${id}  Annika (removed)\n`);
    expect(await run('players', 'find', '--account', 'bo')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('The account "bo" has no player.'),
    });
  });

  test('is found by login where the house names only its address, as on AWS', async () => {
    const identity = { ...(await outsideIdentity(studio.outside)), settings: discoverySettings(studio.outside) };
    const { url } = await testHouse({ identity });
    const run = await logIn(url);
    const { stdout } = await run('token');
    expect((await caller(url, () => stdout.trim()).getMe()).roles).toEqual(['manager']);
  });

  test.each([
    [['--issuer', 'https://127.0.0.1:1', '--client-id', 'c'], '--issuer also needs --audience, --roles-claim.'],
    [['--scope', 'openid'], '--scope also needs --issuer,'],
    [['--issuer', 'http://127.0.0.1:1/?tenant=1'], 'It must be an https address'],
    [['--allow-origin', 'http://localhost:5173/'], 'It must be one exact origin'],
  ])('serve %j is refused before any house is made', async (flags, sentence) => {
    const { path } = scratchFolder();
    const result = await spawnCli(['serve', '--port', '0', '--data', path, ...flags]);
    expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining(sentence) });
    expect(await readdir(path)).toEqual([]);
  });
});
