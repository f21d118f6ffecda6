// Games whose mechanics are put together at random: played, shown, verified, and played again by examples/check.mjs.
import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { Window } from '../../../../api/answers/slot-shapes.ts';
import { verify } from '../../../../domain/audit/verify.ts';
import { COMMIT_FORMAT } from '../../../../domain/core/commit.ts';
import { seededDraws } from '../../../../domain/core/draws.ts';
import { sha256Hex } from '../../../../domain/core/hash.ts';
import { detailOf, STEP_TYPES, totalOf } from '../../../../domain/games/shown.ts';
import { slot } from '../../../../domain/games/slot/game.ts';
import { decide } from '../../../../domain/player/decide.ts';
import { playerAggregate } from '../../../../domain/player/state.ts';
import { REVISION_0 } from '../../../../domain/rules/document.ts';
import { accountPlayerId, playerStream } from '../../../../domain/streams.ts';
import { scratchFolder } from '../../../support/cli.ts';
import { resealed } from '../../../support/forgery.ts';
import { fileOf } from '../../../support/house.ts';
import { mechanicsOf, randomSlots } from '../../../support/random-slots.ts';

const GAMES = randomSlots('any', 250);
const [SEED, at] = ['5'.repeat(64), '2026-12-25T12:00:00.000Z'];
const draws = seededDraws(SEED, 'mine');
const buysOf = ({ buys }) => [undefined, ...Object.keys(buys ?? {})];

/** A slot's commit, and those of a player who plays it as `spins` say, and then reveals the seed. */
function historyOf(definition, name, spins) {
  const revision = { revision: 1, open: true, definition };
  const commitOf = (stream, version, events) => ({
    format: COMMIT_FORMAT,
    stream,
    version,
    at,
    actor: name,
    key: null,
    events,
  });
  const sealed = (seed) => ({ hash: sha256Hex(seed), source: 'a'.repeat(24) });
  const commands = [
    {
      type: 'AddPlayer',
      name,
      kind: 'account',
      revision: REVISION_0,
      seed: sealed(SEED),
      nextSeed: sealed('next'),
      clientSeed: 'mine',
    },
    ...spins.map((spin) => ({ type: 'Spin', at, game: name, revision: REVISION_0, slot: revision, draws, ...spin })),
    { type: 'RotateSeed', revealedServerSeed: SEED, freshSeed: sealed('later') },
  ];
  let player = null;
  const commits = commands.map((command, index) => {
    const commit = commitOf(playerStream(accountPlayerId(name)), index + 1, decide(command, player));
    player = commit.events.reduce((state, event) => playerAggregate.evolve(state, event, commit), player);
    return commit;
  });
  return [commitOf(`slot-${name}`, 1, [{ type: 'SlotPublished', ...revision }]), ...commits];
}

test('the random games have every mechanic, each in many', () => {
  const met = GAMES.flatMap(mechanicsOf);
  const counts = [...new Set(met)].map((name) => met.filter((other) => other === name).length);
  expect([counts.length, Math.min(...counts) >= 15]).toEqual([19, true]);
});

test('the verifier and the short checker both prove every round', async () => {
  const commits = GAMES.flatMap((definition, index) =>
    historyOf(
      definition,
      `game-${index}`,
      buysOf(definition).map((buy) => ({ buy, count: 6 })),
    ),
  );
  const proved = commits.flatMap(({ events }) => events).filter(({ type }) => type === 'Spun').length;
  const text = resealed(commits);
  expect(await verify(fileOf(text))).toMatchObject({ faults: [], draws: { proved } });
  const checked = spawnSync(process.execPath, ['examples/check.mjs', scratchFolder().file('house.jsonl', text)], {
    encoding: 'utf8',
  });
  expect(checked).toMatchObject({ stderr: '', stdout: `${proved} draws proved\n` });
});

test('a house that changes any one draw is caught, even if it plays the rest of the round honestly', async () => {
  let forgeries = 0;
  const short = GAMES.filter((definition) => definition.reels.length <= 4).slice(0, 60);
  for (const definition of short) {
    const buy = buysOf(definition).at(-1);
    const sizes = [];
    const honest = draws(0);
    historyOf(definition, 'game', [{ buy, draws: () => (n) => sizes.push(n) && honest(n) }]);
    if (sizes.length > 30) continue;
    for (const forged of [...sizes.keys()].filter((index) => sizes[index] > 1)) {
      const [draw, asked] = [draws(0), []];
      const crooked = (n) => (draw(n) + Number(asked.push(n) - 1 === forged)) % n;
      const { faults } = await verify(fileOf(resealed(historyOf(definition, 'game', [{ buy, draws: () => crooked }]))));
      expect(faults).toMatchObject([{ version: 2 }]);
      forgeries++;
    }
  }
  expect(forgeries).toBeGreaterThan(200);
});

test('before the seed is revealed, a record that does not fit its round is caught', async () => {
  const definition = GAMES.find((game) => game.buys && historyOf(game, 'game', [{ buy: 'bonus' }])[2].events[0].draws);
  const [published, added, played] = historyOf(definition, 'game', [{ buy: 'bonus' }]);
  const [{ draws: values, buy, ...spun }] = played.events;
  const faultsWith = async (fields) =>
    (await verify(fileOf(resealed([published, added, { ...played, events: [{ ...spun, ...fields }] }])))).faults.length;
  expect(await faultsWith({ buy, draws: values })).toBe(0);
  for (const fields of [
    { buy },
    { draws: values },
    { buy: 'constructor', draws: values },
    { buy, draws: [...values, 0] },
    { buy, draws: values.with(0, 99) },
  ]) {
    expect(await faultsWith(fields)).toBe(1);
  }
});

/** What a front end can rely on, without knowing any rule. */
function expectStepsToTell(window, spinIsLast) {
  const { steps, wins, winCents } = window;
  expect([steps[0].type, steps.at(-1).totalCents, totalOf(wins)]).toEqual(['land', winCents, winCents]);
  expect(steps.flatMap(({ sums = [] }) => sums.map(({ win }) => win))).toEqual([...wins.keys()]);
  const column = (rows, reel) => rows.map((row) => row[reel]).filter((symbol) => symbol !== null);
  let [rows, paid, total] = [null, [], 0];
  for (const { type, cells, reels, totalCents, multiplier, sums = [] } of steps) {
    if (type === 'tumble') {
      if (`${cells}` !== `${paid}`) expect(cells).toEqual(paid);
      for (const reel of rows[0].keys()) {
        const left = column(rows, reel).filter((_, row) => !cells.some((cell) => `${cell}` === `${row},${reel}`));
        const now = column(reels, reel);
        if (`${now.slice(now.length - left.length)}` !== `${left}`) expect(now).toBe(`to end with ${left}`);
      }
    }
    if (type === 'pay') paid = cells;
    rows = reels ?? rows;
    const shown = sums.map(({ baseCents, factors }) => factors.reduce((cents, { times }) => cents * times, baseCents));
    total = ['booster', 'multiplier'].includes(type)
      ? total * multiplier
      : shown.reduce((sum, cents) => sum + cents, total);
    if (totalCents !== total && !(spinIsLast && steps.at(-1).type === 'maxWin')) expect(totalCents).toBe(total);
  }
}

test('the windows of a round tell all that happened, and its win is within its ceiling', () => {
  const met = new Set();
  for (const definition of GAMES) {
    const settings = { revision: 1, open: true, definition };
    for (const [nonce, buy] of buysOf(definition).entries()) {
      const bet = slot.bet(settings, { buy });
      const { fields, won, show } = slot.play(draws(nonce), settings, bet);
      const { wins, windows } = show(detailOf(Infinity));
      expect([totalOf(wins), windows[0].reels]).toEqual([won, fields.reels]);
      expect(windows.map(({ stops }) => stops)).toEqual([fields.stops, ...fields.freeStops]);
      expect(won).toBeLessThanOrEqual(slot.topWin(settings, bet));
      expect(Window.safeParse(windows.at(-1)).error).toBeUndefined();
      for (const window of windows) expectStepsToTell(window, window === windows.at(-1));
      for (const { type } of windows.flatMap(({ steps }) => steps)) met.add(type);

      const abridged = show({ stepBytes: -1, wins: 0, winBytes: 0 }).windows;
      expect(abridged.map((window) => [totalOf(window.wins), window.wins.length <= 1, window.steps])).toEqual(
        windows.map(({ winCents }) => [winCents, true, undefined]),
      );
    }
  }
  expect([...met].sort()).toEqual([...STEP_TYPES].sort());
});
