// The built pages in the system's Chromium, on the house that `serve` runs.
import { existsSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { describe, expect, onTestFinished } from 'vitest';
import { everyItem } from '../../api/client/client.ts';
import { REPEAT_MS } from '../../clients/web/parts/presses.ts';
import { systemRuntime } from '../../functions/core/runtime.ts';
import { startLocalHouse } from '../../infra/local/local-house.ts';
import { scratchFolder } from './cli.ts';
import { collect, localCaller } from './house.ts';

/** The headless shell comes first, since it opens a tab in a fraction of the time. */
const NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
  'chrome.exe',
];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

export const BROWSER_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  // The rest only save processor time. A test's tab closes before optimizing its scripts would pay.
  '--in-process-gpu',
  '--enable-features=NetworkServiceInProcess2',
  '--js-flags=--max-opt=2 --single-threaded --min-semi-space-size=16',
];

/** Only so that a test which is waiting for the wrong thing ends. */
const PATIENCE_MS = 30_000;

const AXE = readFileSync('node_modules/axe-core/axe.min.js', 'utf8');

export const PHONE = { width: 390, height: 844 };
const KIOSK = { width: 1280, height: 800 };

export function findBrowser() {
  const { CHROMIUM, PATH = '' } = process.env;
  if (CHROMIUM && !existsSync(CHROMIUM)) throw new Error(`CHROMIUM is set to ${CHROMIUM}, and there is no such file.`);
  const onPath = NAMES.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)));
  return CHROMIUM || [...onPath, ...USUAL_PLACES].find((path) => existsSync(path));
}

/** `describe`, for tests that need a browser. */
export function inBrowser(title, defineTests) {
  const executablePath = findBrowser();
  if (!executablePath) {
    const advice = 'Install Chromium or Chrome, or set CHROMIUM to its path.';
    if (process.env.REEL_LEDGER_REQUIRE_BROWSER === '1') throw new Error(`No browser was found. ${advice}`);
    process.stderr.write(`\n!!! NO BROWSER FOUND, SO NOT TESTED: ${title}. ${advice}\n\n`);
  }
  describe.runIf(executablePath)(title, defineTests);
}

/** A new house for the calling test, with a manager's client to arrange things and to read the log. */
export async function houseWithPages(options = {}) {
  const dataDir = scratchFolder().path;
  const house = await startLocalHouse({
    port: 0,
    dataDir,
    pagesDir: 'dist/web',
    notify: expect.fail,
    runtime: { ...systemRuntime, log() {} },
    ...options,
  });
  onTestFinished(house.stop);

  const as = (subject, ...roles) => localCaller(house.url, subject, roles);
  const manager = as('mia', 'manager');
  const commits = (stream) => collect(everyItem((cursor) => manager.listCommits({ stream, cursor, limit: 1000 })));
  return {
    ...house,
    manager,
    as,
    /** The account that the pages' "Come in and play" signs in when no name is given. */
    account: as('local-player'),
    commits,
    events: async ({ stream }, type) =>
      (await commits(stream)).flatMap(({ events }) => events).filter((event) => event.type === type),
    async publish(change) {
      const { revision, rules } = await manager.getGames();
      change(rules);
      return manager.publishRules({ revision, rules });
    },
  };
}

const launch = (...more) => chromium.launch({ executablePath: findBrowser(), args: [...BROWSER_FLAGS, ...more] });

async function newContext(browser, options = {}) {
  const usual = { viewport: KIOSK, reducedMotion: 'reduce', locale: 'en-US', timezoneId: 'UTC' };
  const context = await browser.newContext({ ...usual, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  return context;
}

// Each is started when it is first needed, and ends with this process.
let browser;
let shared;

/** A tab that shares nothing, and a function that closes it. */
async function tabAlone(options) {
  browser ??= launch();
  const context = await newContext(await browser, options);
  return [await context.newPage(), () => context.close()];
}

/** Gives a function that opens tabs in one context and one process. */
async function startSharing(url) {
  // With so little memory for pixels, it lays a page out as ever, and skips most of the work of filling it in.
  const context = await newContext(await launch('--process-per-site', '--force-gpu-mem-available-mb=1'));
  const newPage = context.newPage.bind(context);
  // This blank page keeps the process alive between tests.
  const keeper = await newPage();
  await keeper.route('**', (route) => route.fulfill({ contentType: 'text/html' }));
  await keeper.goto(url);

  // A second tab would be in the first one's process, a screenshot would have holes, and the rest would outlast a test.
  function refuse() {
    throw new Error('For this, open the tab with `alone: true`.');
  }
  Object.assign(context, { newPage: refuse, setOffline: refuse, clock: new Proxy({}, { get: refuse }) });
  return async () => Object.assign(await newPage(), { screenshot: refuse });
}

/** A tab in a process that has already compiled Playwright's scripts and axe, and a function that closes it. */
async function sharedTab(url, { viewport }) {
  shared ??= startSharing(url);
  const page = await (await shared)();
  if (viewport) await page.setViewportSize(viewport);
  return [page, () => page.close()];
}

/** Storage is kept by origin, so only an origin's first tab finds the shared context as good as new. */
const usedOrigins = new Set();

/**
 * A tab whose test fails on any script error, breach of the content security policy, or request to another origin.
 * It starts with empty storage. With `alone`, its test may open a second tab, set the clock, go offline or take
 * a screenshot.
 */
export async function openTab(url, { otherOrigins = [], alone = false, ...options } = {}) {
  const { origin } = new URL(url);
  const isUsual = otherOrigins.length === 0 && Object.keys(options).every((name) => name === 'viewport');
  const canShare = isUsual && !alone && !usedOrigins.has(origin);
  usedOrigins.add(origin);
  const [page, close] = await (canShare ? sharedTab(url, options) : tabAlone(options));
  const complaints = [];
  page.on('pageerror', (error) => complaints.push(error.stack));
  page.on('console', (message) => {
    // Chromium logs every refusal and dropped connection, and tests cause those on purpose.
    const isRefusal =
      message.text().startsWith('Failed to load resource') &&
      /\/v1\/|\/local\/(tokens|pairings|devices)|\/oauth2\/token|\/assets\/gone/.test(message.location().url);
    if (message.type() === 'error' && !isRefusal) complaints.push(`${message.text()} ${message.location().url}`);
  });
  const origins = [origin, ...otherOrigins];
  page.on('request', (request) => origins.includes(new URL(request.url()).origin) || complaints.push(request.url()));
  // A violation that the script catches, as zod's probe for `eval` does, is in no console.
  await page.addInitScript(() =>
    addEventListener('securitypolicyviolation', (event) =>
      console.error(`${event.violatedDirective} ${event.blockedURI}`),
    ),
  );
  onTestFinished(async () => {
    await close();
    expect(complaints).toEqual([]);
  });
  await page.goto(url);
  return page;
}

/** Signs in as a `player` or in a role, with a `name` or without, and lands on the screen at `path`. */
export async function visit(house, role, path, { name, ...options } = {}) {
  const page = await openTab(`${house.url}/#/${path}`, options);
  await signIn(page, role, name);
  return page;
}

export async function signIn(page, role, name) {
  if (name) await field(page, 'Your name').fill(name);
  await page
    .getByRole('button', { name: role === 'player' ? 'Come in and play' : new RegExp(`^${role}`, 'i') })
    .click();
  await button(page, 'Sign out').waitFor();
}

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });

export const link = (scope, name) => scope.getByRole('link', { name, exact: true });

/** Waits until no button is busy. */
export const atRest = (page) => eventually(() => page.locator('[aria-disabled="true"]').count()).toBe(0);

/**
 * Call it before pressing a button that has appeared where the last press was. A test is quicker than a hand, and the
 * page would take the two for a double click. Playwright waits by itself for a button that stays, since it shows as busy.
 */
export const pauseBetweenPresses = (page) => page.waitForTimeout(REPEAT_MS);

/** As when the person comes back from another tab or window. */
export const comeBack = (page) => page.evaluate(() => dispatchEvent(new Event('focus')));

/** Loses a button's command on its way to the house, and stops trying. Gives a function that lets it arrive after all. */
export async function giveUp(page, path, trigger) {
  let stuck;
  function lose(route) {
    if (route.request().method() === 'GET') return route.fallback();
    stuck = route.request();
    return route.abort();
  }
  await page.route(path, lose);
  await trigger.click();
  await button(page, 'Stop trying').click();
  await shows(page.locator('main'), 'That did not go through.');
  await page.unroute(path, lose);
  return async () => {
    await fetch(stuck.url(), { method: stuck.method(), headers: stuck.headers(), body: stuck.postData() });
    await comeBack(page);
  };
}

export const field = (scope, label) => scope.getByLabel(label, { exact: true });

export const eventually = (read) => expect.poll(read, { timeout: PATIENCE_MS, interval: 50 });

/** Waits until the text is in sight, and otherwise fails with what is there instead. */
export const shows = (locator, text) =>
  eventually(async () => (await locator.allInnerTexts()).join(' ').replace(/\s+/g, ' ')).toContain(text);

export async function choosePlayer(page, name) {
  await page.getByRole('combobox', { name: 'Player' }).fill(name);
  await page.getByRole('option', { name }).first().click();
  await page.getByRole('listbox').waitFor({ state: 'hidden' });
}

/** Whether each match is wholly inside the window, with nothing drawn over its middle. */
export const isInSight = (locator) =>
  locator.evaluateAll(
    (all) =>
      all.length > 0 &&
      all.every((element) => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        const isInside = left >= 0 && top >= -1 && right <= innerWidth && bottom <= innerHeight + 1;
        return isInside && element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
      }),
  );

/** The lit figures, by name. */
export const meters = (scope) =>
  scope
    .locator('.meters > div')
    .evaluateAll((all) => Object.fromEntries(all.map((meter) => [...meter.children].map((part) => part.textContent))));

/** The symbols at rest, in reading order and in the log's words. */
export const symbols = (scope) =>
  scope.locator('.reel > img').evaluateAll((all) => all.map(({ alt }) => alt.toUpperCase()));

export const tableRows = (scope, caption) =>
  field(scope, caption)
    .locator('tbody tr')
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent.trim())));

/** Plays one-game turns at the booth until one wins a prize. */
export async function playUntilPrize(page) {
  for (let turns = 1; turns <= 50 && (await page.locator('.kept').count()) === 0; turns++) {
    if (turns > 1) await button(page, 'Another turn').click();
    await button(page, 'Play').click();
    await eventually(() => tableRows(page, 'List of results')).toHaveLength(turns);
  }
}

export async function downloaded(page, trigger) {
  const [download] = await Promise.all([page.waitForEvent('download'), trigger.click()]);
  return readFile(await download.path(), 'utf8');
}

/** No finding of axe at any level, no picture missing, and nothing wider than a phone or a kiosk. */
export async function expectUsable(page) {
  await eventually(() => page.locator('.loading').count()).toBe(0);
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false, resultTypes: ['violations'] }));
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  await eventually(() =>
    page.evaluate(() => [...document.images].filter((image) => !image.naturalWidth).map(({ src }) => src)),
  ).toEqual([]);
  const before = page.viewportSize();
  for (const size of [PHONE, KIOSK]) {
    await page.setViewportSize(size);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(size.width);
  }
  await page.setViewportSize(before);
}
