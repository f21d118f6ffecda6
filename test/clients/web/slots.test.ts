import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { returnText } from '../../../domain/games/distribution.ts';
import { windowsOf } from '../../../domain/games/slot/windows.ts';
import { dollars } from '../../../domain/money.ts';
import {
  atRest,
  button,
  choosePlayer,
  comeBack,
  eventually,
  expectUsable,
  field,
  houseWithPages,
  inBrowser,
  isInSight,
  link,
  meters,
  pauseBetweenPresses,
  shows,
  tableRows,
  visit,
} from '../../support/browser.ts';
import { scratchFolder } from '../../support/cli.ts';
import { HARBOUR, largeSlot, publishSlot } from '../../support/slots.ts';
import { TUMBLING } from './slot-games.ts';

/** Every spin shows three scatters, so every round has 200 free spins, far more than a test could wait for. */
const LONG_BONUS = {
  ...HARBOUR,
  reels: ['SAW', 'SAB', 'SAB'].map((strip) => [...strip]),
  freeSpins: { multiplier: 2, most: 200 },
};

/** Every round is the same: A on all three lines, for 30 coins. */
const SURE_WIN = { ...HARBOUR, reels: [['A'], ['A'], ['A']] };

const SMALLEST = {
  name: '<b>Tiny</b>',
  rows: 1,
  symbols: [{ id: 'A' }, { id: 'B', picture: '🍋' }],
  reels: [['A'], ['B'], ['A', 'B']],
  lines: [[0, 0, 0]],
  costCoins: 1,
  coinCents: [1],
  pays: {},
};

/** Two samples of silence. */
const SILENT_WAV = 'UklGRigAAABXQVZFZm10IBAAAAABAAEARKwAAIhYAQACABAAZGF0YQQAAAAAAAAA';

async function atTheSlot(definition, { assetsDir, ...options } = {}) {
  const house = await houseWithPages({ assetsDir });
  const { player } = await house.account.enrol({ name: 'Ann' });
  await publishSlot(house, 'harbour', definition);
  const page = await visit(house, 'player', 'slots/harbour', options);
  await button(page, 'Play').waitFor();
  const [display, note] = [page.locator('.slot-cabinet .display'), page.locator('.slot-note')];
  return { house, player, page, display, note, rounds: () => house.events(player, 'Spun') };
}

/** The names of the symbols at rest, reel by reel. */
const faces = (scope) =>
  scope
    .locator('.slot-reel')
    .evaluateAll((reels) =>
      reels.map((reel) =>
        [...reel.querySelectorAll('.drum > .cell > .face')].map((face) => face.alt ?? face.ariaLabel),
      ),
    );

const facesOf = ({ symbols }, rows) =>
  rows[0].map((_, reel) => rows.map((row) => symbols[row[reel]]?.name ?? symbols[row[reel]]?.id));

async function startAutoplay(page, rounds) {
  // Auto is the key that was Stop.
  await pauseBetweenPresses(page);
  await button(page, 'Auto').click();
  await page.getByRole('button', { name: new RegExp(`^${rounds} rounds`) }).click();
}

inBrowser('a slot', () => {
  test('is in the lobby while open, and shows its pays at the chosen coin, then the stored round', async () => {
    const definition = { ...HARBOUR, scatters: { S: { pays: { 3: 6 } } } };
    const { house, page, rounds } = await atTheSlot(definition);
    await publishSlot(house, 'shut', { ...HARBOUR, name: 'Shut' }, false);
    await link(page, 'Reel Ledger').click();
    await shows(page.locator('.game-cards'), '3 reels and 3 lines, from $0.12 a round.');
    expect(await page.locator('.game-cards h2').allTextContents()).toEqual([
      'Small Harbour',
      'Bandit',
      'Classic',
      'Prize booth',
    ]);
    await expectUsable(page);

    await page.getByRole('link', { name: /Small Harbour/ }).click();
    await button(page, 'Raise the stake').dblclick();
    await shows(
      page.locator('.slot-pays li > div'),
      'Wild wild ×3 $12.50 S scatter ×3+ $1.50 A ×3 $2.50 ×2 $0.25 B ×3 $0.50',
    );
    await button(page, 'Play').click();
    await eventually(rounds).toMatchObject([{ coinCents: 25, stakeCents: 300 }]);
    const [{ reels, winCents }] = await rounds();
    await eventually(() => meters(page)).toEqual({ Wallet: dollars(9700 + winCents), Stake: '$3.00' });
    expect(await faces(page)).toEqual(facesOf(definition, reels));
    await expectUsable(page);

    await page.goto(`${house.url}/#/slots/nowhere`);
    await shows(page.locator('main'), 'The house has no slot called nowhere.');
  });

  test('takes the stake at the press, turns its reels until a quick stop, and shows each winning line in turn', async () => {
    const { page, display } = await atTheSlot(SURE_WIN, { reducedMotion: 'no-preference' });
    const held = {};
    await page.route('**/spins', (route) => Object.assign(held, { route }));
    await button(page, 'Play').click();
    await eventually(() => page.locator('.turning .band:visible').count()).toBe(3);
    await eventually(() => 'route' in held).toBe(true);
    expect(await meters(page)).toMatchObject({ Wallet: '$99.88' });
    await button(page, 'Quick stop').click();
    await display.evaluate((element) => {
      window.steps = [];
      new MutationObserver(() => {
        if ([1, 2].includes(document.querySelectorAll('.turning').length)) window.steps.push('one reel after another');
      }).observe(document.querySelector('.slot-reels'), { subtree: true, childList: true });
      new MutationObserver(() => {
        const words = element.querySelector('.win-on-show')?.textContent;
        const step = `${words}; ${document.querySelectorAll('.cell.lit').length} lit`;
        if (words && window.steps.at(-1) !== step) window.steps.push(step);
      }).observe(element, { subtree: true, childList: true, characterData: true });
    });
    await held.route.continue();
    await eventually(() => page.evaluate(() => window.steps)).toEqual([
      'The reels have stopped; 0 lit',
      '3 wins; 7 lit',
      ...[1, 2, 3].map((line) => `Line ${line}: 3 × A pays $0.10; 3 lit`),
      '3 wins; 7 lit',
    ]);
    await shows(display, 'You won $0.30');
  });

  test("has its theme's pictures and sounds, a name where a file is missing, and a mute that lasts", async () => {
    const { path: assetsDir, file } = scratchFolder();
    writeFileSync(file('a "1".svg'), '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>');
    writeFileSync(file('win.wav'), Buffer.from(SILENT_WAV, 'base64'));
    const picture = 'assets/a "1".svg';
    const theme = { backdrop: picture, colors: { reels: '#010203' }, sounds: { win: 'assets/win.wav' } };
    const symbols = [
      { id: 'A', picture },
      { id: 'B', name: 'Old bell', picture: 'assets/gone.png' },
    ];
    const { page, display } = await atTheSlot(
      { ...SMALLEST, symbols, reels: [['A'], ['A'], ['A']], pays: { A: { 3: 5 }, B: { 3: 1 } }, theme },
      { assetsDir },
    );
    await shows(page.locator('.slot-pays'), 'Old bell');
    await eventually(() => page.locator('.slot-pays .name-tile text').allTextContents()).toEqual(['Old', 'bell']);
    await eventually(() =>
      page.locator('.cell img').evaluateAll((all) => all.map((it) => it.naturalWidth > 0)),
    ).toEqual([true, true, true]);
    expect(await page.locator('.backdrop').evaluate((it) => getComputedStyle(it).backgroundImage)).toContain(
      '/assets/a%20%221%22.svg',
    );

    /** Plays a round, and gives the kinds of sound that it made. */
    async function heard() {
      await page.evaluate(() => {
        window.heard = new Set();
        for (const { prototype, name } of [OscillatorNode, AudioBufferSourceNode])
          prototype.start = () => window.heard.add(name);
        OscillatorNode.prototype.stop = () => {};
      });
      await button(page, 'Play').click();
      await atRest(page);
      await shows(display, 'You won $0.05');
      return page.evaluate(() => [...window.heard]);
    }
    await eventually(heard).toEqual(['OscillatorNode', 'AudioBufferSourceNode']);
    await button(page, 'Mute').click();
    await page.reload();
    expect(await heard()).toEqual([]);
  });

  test('fills a reel with an expanding wild, and counts the ways', async () => {
    const { page, display } = await atTheSlot({
      ...HARBOUR,
      reels: [['A', 'B', 'S'], ['W', 'B', 'B'], ['A']],
      lines: 'ways',
      pays: { A: { 3: 10 } },
      wild: { symbol: 'W', expands: true },
    });
    await button(page, 'Play').click();
    await shows(display, 'You won $0.90 3 × A pays $0.10 × 9 ways = $0.90');
    expect((await faces(page))[1]).toEqual(['Wild', 'Wild', 'Wild']);
  });

  test('plays out free spins with their count and total, pays at a skip, and offers the rest after a reload', async () => {
    const { page, display, rounds } = await atTheSlot(LONG_BONUS);
    await button(page, 'Play').focus();
    for (let held = 0; held < 5; held++) await page.keyboard.down('Enter');
    await page.keyboard.up('Enter');
    await shows(page.locator('.screen'), '2 free spins Wins × 2');
    await page.keyboard.press('Enter');
    await shows(display, 'Free spin 1 of 4.');
    const [first] = await rounds();
    const [paid, free] = windowsOf(LONG_BONUS, first);
    await shows(page.locator('.slot-facts'), `Wins ×2 Total ${dollars(paid.winCents + free.winCents)}`);
    expect(await meters(page)).toMatchObject({ Wallet: '$99.88' });

    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await shows(display, `Colossal win! ${dollars(first.winCents)} The whole round, with 200 free spins`);
    await eventually(() => meters(page)).toMatchObject({ Wallet: dollars(9988 + first.winCents) });
    expect(await rounds()).toHaveLength(1);

    await button(page, 'Play').click();
    await button(page, 'Quick stop').click();
    await button(page, 'Quick stop').click();
    await shows(page.locator('.slot-facts'), 'Free spin');
    await page.reload();
    const [, second, ...more] = await rounds();
    await shows(display, 'you have not seen all of it.');
    await button(page, 'Watch the rest').click();
    await eventually(() => display.innerText()).toMatch(/Free spin [1-9] of/);
    await button(page, 'Skip').click();
    await shows(display, `Colossal win! ${dollars(second.winCents)}`);
    await shows(page.locator('.slot-facts'), `Free spin 200 of 200 Wins ×2 Total ${dollars(second.winCents)}`);
    expect(await faces(page)).toEqual(facesOf(LONG_BONUS, windowsOf(LONG_BONUS, second).at(-1).reels));
    expect(more).toEqual([]);
  });

  test('takes the notice of a lost answer off the reels when the rest is watched', async () => {
    const { page, rounds } = await atTheSlot(LONG_BONUS);
    await page.route('**/spins', (route) => route.fetch(), { times: 1 });
    await button(page, 'Play').click();
    await eventually(rounds).toHaveLength(1);
    await page.reload();
    await shows(page.locator('.notices'), 'Your last request went through, once.');
    await button(page, 'Watch the rest').click();
    await button(page, 'Skip').waitFor();
    expect(await page.locator('.notices').innerText()).toBe('');
  });

  test('shows the round whose answer a reload cut off', async () => {
    const { page, display, rounds } = await atTheSlot(SURE_WIN);
    await page.route('**/spins', (route) => route.fetch(), { times: 1 });
    await button(page, 'Play').click();
    await eventually(rounds).toHaveLength(1);
    await page.reload();
    await shows(display, 'You won $0.30');
    expect(await rounds()).toHaveLength(1);
  });

  test('steps through a tumbling spin, and shows its simulated return with its margin, also to its editor', async () => {
    const { house, page, display, rounds } = await atTheSlot(TUMBLING);
    const { odds } = await house.manager.getSlot({ game: 'harbour' });
    await shows(page.locator('.odds-line'), `Return to player: ${returnText(odds)}.`);
    // A step is soon over, so the page itself notes the first, and skips the rest.
    await display.evaluate((element) =>
      new MutationObserver(() => {
        const skip = [...document.querySelectorAll('button')].find((key) => key.textContent === 'Skip');
        if (!skip || !element.textContent.includes('pays')) return;
        window.first ??= [element.textContent, document.querySelectorAll('.cell.lit, .winning').length];
        skip.click();
      }).observe(element, { subtree: true, childList: true, characterData: true }),
    );
    await button(page, 'Play').click();
    await eventually(() => page.evaluate(() => window.first)).toEqual(['$0.05Anywhere: 3 × A pays $0.05', 3]);
    const [spun] = await rounds();
    const [{ steps }] = windowsOf(TUMBLING, spun);
    await shows(display, dollars(spun.winCents));
    await button(page, 'Replay').click();
    const replay = page.getByRole('dialog');
    await replay.getByRole('slider', { name: 'Step' }).fill('2');
    await shows(replay, 'New symbols fall');
    expect((await faces(replay)).flat()).toEqual(facesOf(TUMBLING, steps[2].reels).flat().filter(Boolean));
    expect(await replay.locator('.cell.lit').count()).toBe(0);

    const office = await visit(house, 'manager', 'office/slots');
    await shows(office.locator('.slot-list'), returnText(odds));
    await link(office, TUMBLING.name).click();
    await shows(office.locator('.publish-bar'), `Returns ${returnText(odds)}.`);
    await shows(field(office, 'Odds'), 'rounds were simulated.');
    expect((await meters(office))['Paid spins that win']).toContain('±');
  });

  test('buys one round at the price shown, through a double press and a reload, and says what it cannot buy', async () => {
    const buys = { bonus: { name: 'Bonus', costCoins: 600, freeSpins: 1 }, dear: { costCoins: 20_000 } };
    const { page, display, rounds } = await atTheSlot({ ...SURE_WIN, buys });
    await button(page, 'Buy').click();
    await shows(page.getByRole('dialog'), 'Buy Bonus for $6.00 One spin, then 1 free spin. Returns 15.00% on average.');
    await shows(page.getByRole('dialog'), 'The wallet holds too little: $100.00, and the stake is $200.00.');
    expect(await button(page, 'Buy dear for $200.00').isDisabled()).toBe(true);
    await page.route('**/spins', (route) => route.fetch(), { times: 1 });
    await button(page, 'Buy Bonus for $6.00').dblclick();
    await eventually(rounds).toHaveLength(1);
    await page.reload();
    await button(page, 'Show the result').click();
    await shows(display, '$0.90 back Bought Bonus for $6.00.');
    await shows(page.locator('.notice'), 'once. Ann: Staked $6.00 on Small Harbour, buying “Bonus”, and won $0.90');
    expect(await page.locator('.winning').count()).toBe(0);
    expect(await rounds()).toMatchObject([{ buy: 'bonus', stakeCents: 600 }]);
    await link(page, 'History').click();
    await shows(page.locator('.commit-list'), 'Staked $6.00 on Small Harbour, buying “Bonus”, and won $0.90');
  });

  test('counts autoplay, and ends it at a press, a cut line, a new revision and a change of screen', async () => {
    const { house, page, note, rounds } = await atTheSlot(SMALLEST);
    const stop = page.getByRole('button', { name: /^Stop \d/ });
    let before = 0;
    async function expectEnded(why) {
      await shows(note, why);
      await atRest(page);
      const played = (await rounds()).length;
      await shows(note, `after ${played - before} round`);
      expect(await meters(page)).toMatchObject({ Wallet: dollars(10_000 - played) });
      before = played;
    }
    await startAutoplay(page, 100);
    await eventually(() => stop.textContent()).toMatch(/^Stop ([3-9]|\d\d) of 100$/);
    await stop.click();
    await expectEnded('Autoplay stopped');

    await pauseBetweenPresses(page);
    await button(page, 'Auto').press('Enter');
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await stop.press('Enter');
    await expectEnded('Autoplay stopped');

    await page.route('**/spins', (route) => route.abort());
    await startAutoplay(page, 100);
    await page.getByRole('dialog', { name: 'The house has not answered' }).waitFor();
    await page.unroute('**/spins');
    await button(page.getByRole('dialog'), 'Try again').click();
    await expectEnded('No answer came in time, so autoplay stopped after 1 round.');

    await startAutoplay(page, 100);
    await publishSlot(house, 'harbour', { ...SMALLEST, name: 'Renamed' });
    await expectEnded('The house has changed this game. A round costs $0.01. Autoplay stopped');
    expect((await rounds()).filter(({ revision }) => revision === 2).length).toBeLessThanOrEqual(1);

    await startAutoplay(page, 100);
    await eventually(async () => (await rounds()).length).toBeGreaterThan(before);
    await link(page, 'Classic').click();
    await page.getByRole('heading', { name: 'Classic' }).waitFor();
    const spins = [];
    page.on('request', (request) => request.url().endsWith('/spins') && spins.push(request));
    await page.waitForTimeout(1500);
    expect(spins).toEqual([]);
  });

  test('turns a wheel, reads its prize out, and offers no rest of a round that autoplay has shown', async () => {
    const { house, page, display } = await atTheSlot({ ...SMALLEST, scatters: { B: { pays: { 1: [[1, 1]] } } } });
    await house.account.setLimits({ id: 'me', dailyStakeCents: 2 });
    await startAutoplay(page, 10);
    await shows(display, 'The wheel turns It stops at $0.01.');
    await shows(page.locator('.display.refused'), 'so far it is $0.02');
    expect(await button(page, 'Watch the rest').count()).toBe(0);
  });

  test('stakes only what it shows, and draws a round by the revision that it was played under', async () => {
    const { house, page, display, note, rounds } = await atTheSlot(SURE_WIN);
    // The list never tells of a change, so each is found only by playing.
    await page.route(/\/v1\/slots(\?|$)/, (route) => route.fulfill({ json: { items: [], nextCursor: null } }));
    async function playAfter(change, open = true) {
      await atRest(page);
      await publishSlot(house, 'harbour', { ...SURE_WIN, ...change }, open);
      await button(page, 'Play').click();
    }
    await playAfter({ costCoins: 40 });
    await shows(display, 'A spin now costs $0.40, not $0.12, so nothing was staked.');
    await shows(note, 'The house has changed this game. A round costs $0.40.');
    await playAfter({ costCoins: 20, coinCents: [2] });
    await shows(display, 'This game no longer takes that coin, so nothing was staked.');
    await shows(page.locator('.slot-pays'), 'Wild wild ×3 $1.00');
    expect(await rounds()).toEqual([]);

    const wider = {
      costCoins: 20,
      coinCents: [2],
      reels: [['B'], ['B'], ['B'], ['A']],
      lines: 'ways',
      pays: { B: { 3: 1 } },
    };
    await playAfter(wider);
    await shows(display, '3 × B pays $0.02 × 27 ways = $0.54');
    expect((await faces(page)).map(String)).toEqual(['B,B,B', 'B,B,B', 'B,B,B', 'A,A,A']);

    await playAfter(wider, false);
    await shows(page.locator('.slot-cabinet'), 'The house has closed this game for now.');
    expect(await rounds()).toHaveLength(1);
  });

  test('follows a round played in another tab, and a new revision, when the player comes back', async () => {
    const { house, page, display, note } = await atTheSlot(SURE_WIN);
    await button(page, 'Play').click();
    await shows(display, 'You won $0.30');
    await house.account.spin({ id: 'me', game: 'harbour' });
    await publishSlot(house, 'harbour', { ...SURE_WIN, costCoins: 40 });
    await comeBack(page);
    await eventually(() => meters(page)).toMatchObject({ Wallet: '$100.36', Stake: '$0.40' });
    await shows(display, 'Line 3: 3 × A pays $0.10. You have played elsewhere since.');
    await shows(note, 'The house has changed this game.');
  });

  test('has its reels, its result and its keys in sight on a small screen, at the largest and the smallest', async () => {
    const { house, page } = await atTheSlot(SMALLEST);
    await publishSlot(house, 'large', { ...largeSlot({ scatters: 0 }), name: 'A long name '.repeat(5).trim() });
    for (const game of ['harbour', 'large']) {
      await page.goto(`${house.url}/#/slots/${game}`);
      await page.getByText(game === 'large' ? '100 lines' : '1 line', { exact: true }).waitFor();
      await button(page, 'Play').click();
      await eventually(() => button(page, 'Replay').isEnabled()).toBe(true);
      await atRest(page);
      for (const [width, height] of [
        [375, 553],
        [320, 568],
        [667, 331],
        [1280, 800],
      ]) {
        await page.setViewportSize({ width, height });
        await page.evaluate(() => scrollTo(0, 0));
        expect(await isInSight(page.locator('.slot-reel, .display, .deck button')), `${game} at ${width}`).toBe(true);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      }
    }
  });

  test('is replayed in History under its own revision, and many spins in a commit are told as one', async () => {
    const { house, player, page } = await atTheSlot(LONG_BONUS);
    const [bonus] = (await house.account.spin({ id: 'me', game: 'harbour' })).events;
    await publishSlot(house, 'harbour', { ...SURE_WIN, name: 'New Harbour' });
    await house.account.spin({ id: 'me', game: 'harbour', count: 20 });
    await link(page, 'History').click();
    await eventually(() => page.locator('.commit-list p').allTextContents()).toEqual([
      'Staked $2.40 on New Harbour in 20 rounds and won $6.00.',
      `Staked $0.12 on Small Harbour and won ${dollars(bonus.winCents)}, with 200 free spins.`,
      'Joined with $100.00 in the wallet.',
    ]);
    await page.getByText('Each of the 20').click();
    await eventually(() => button(page, 'Replay').count()).toBe(21);

    await button(page, 'Replay').last().click();
    const replay = page.getByRole('dialog', { name: 'Replay of Small Harbour' });
    await replay.getByRole('slider', { name: 'Spin', exact: true }).fill('7');
    await shows(replay, 'Free spin 7 of 16');
    expect(await faces(replay)).toEqual(facesOf(LONG_BONUS, windowsOf(LONG_BONUS, bonus)[7].reels));
    await button(replay, 'Scatter: 3 × S pays $0.06 × 2 = $0.12').click();
    await eventually(() => replay.locator('.cell.lit').count()).toBe(3);
    await expectUsable(page);
    await button(replay, 'Close').click();
    await button(page, 'Reveal and verify').click();
    await shows(page.locator('.verdict'), '21 draws proved');

    const office = await visit(house, 'manager', 'office/prizes');
    await choosePlayer(office, player.name);
    await eventually(() => tableRows(office, 'Money games')).toContainEqual([
      'Slots',
      '21',
      '$2.52',
      dollars(600 + bonus.winCents),
    ]);
  });
});
