// What the pages owe the sign-in server: a nonce on the way in, and a revoked token on the way out.
import { expect, onTestFinished, test } from 'vitest';
import { discoverySettings } from '../../../api/sign-in/settings.ts';
import { outsideIdentity } from '../../../infra/local/sign-in/outside-identity.ts';
import { button, eventually, field, houseWithPages, inBrowser, link, openTab, shows } from '../../support/browser.ts';
import { startOidc } from '../../support/oidc.ts';

/** A tab that has been through the provider's login page. */
async function afterLogin({ policy = {}, settings = {} } = {}) {
  const provider = await startOidc();
  onTestFinished(provider.stop);
  Object.assign(provider.policy, policy);
  Object.assign(provider.identity.settings, settings);
  const { url } = await houseWithPages({ identity: provider.identity });
  provider.allowSite(url);
  const page = await openTab(url, { otherOrigins: [provider.url] });
  await button(page, 'Sign in').click();
  await field(page, 'Account').fill('mia');
  await button(page, 'Sign in').click();
  return { provider, page };
}

async function refreshTokenIn(page) {
  await button(page, 'Sign out').waitFor();
  return page.evaluate(() => JSON.parse(sessionStorage.getItem('reel-ledger tokens')).refresh);
}

async function signOut(page) {
  await Promise.all([page.waitForEvent('load'), button(page, 'Sign out').click()]);
  await button(page, 'Sign in').waitFor();
}

inBrowser('the pages and the sign-in server', () => {
  test("send a nonce, and refuse an ID token with another sign-in's", async () => {
    const sent = [];
    function nonceFor(nonce) {
      sent.push(nonce);
      return 'another';
    }
    const { page } = await afterLogin({ policy: { nonceFor } });
    await shows(page.getByRole('alert'), 'The sign-in could not be finished.');
    expect(sent).toEqual([expect.stringMatching(/^[\w-]{43}$/)]);
  });

  test('revoke the refresh token at sign-out, though the tab leaves at once', async () => {
    const { provider, page } = await afterLogin();
    const refreshToken = await refreshTokenIn(page);
    expect(await provider.isAlive(refreshToken)).toBe(true);
    await signOut(page);
    await eventually(() => provider.isAlive(refreshToken)).toBe(false);
  });

  test("find a studio's issuer as on AWS, wait out its outage, sign in there, and end its session", async () => {
    const provider = await startOidc({ isStudios: true });
    onTestFinished(provider.stop);
    const identity = { ...(await outsideIdentity(provider.outside)), settings: discoverySettings(provider.outside) };
    const { url } = await houseWithPages({ identity });
    provider.allowSite(url);
    const page = await openTab(url, { otherOrigins: [provider.url] });

    // Not through `openTab`, which would take the browser's report of the outage for a fault.
    const early = await page.context().newPage();
    await button(page, 'Sign in').waitFor();
    provider.policy.isDown = true;
    await early.goto(url);
    await shows(early.getByRole('alert'), `No answer from the sign-in server at ${provider.url}.`);
    provider.policy.isDown = false;
    await button(early, 'Try again').click();
    await button(early, 'Sign in').waitFor();
    await early.close();

    await button(page, 'Sign in').click();
    await field(page, 'Account').fill('mia');
    await button(page, 'Sign in').click();
    await link(page, 'Back office').waitFor();
    provider.policy.isDown = true;
    await page.reload();
    await link(page, 'Back office').waitFor();
    provider.policy.isDown = false;
    await button(page, 'Sign out').click();
    await button(page, 'Leave').click();
    await page.waitForURL(`${url}/`);
    await button(page, 'Sign in').click();
    await field(page, 'Account').waitFor();
  });

  test('still sign out when the settings name nowhere to revoke', async () => {
    const { provider, page } = await afterLogin({ settings: { revocationEndpoint: undefined } });
    const refreshToken = await refreshTokenIn(page);
    await signOut(page);
    expect(await provider.isAlive(refreshToken)).toBe(true);
  });
});
