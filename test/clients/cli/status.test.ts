import { expect, test } from 'vitest';
import { insertRecord } from '../../../infra/local/background/stream-feed.ts';
import { runCli } from '../../support/cli.ts';
import { testHouse } from '../../support/house.ts';
import { rulesWith } from '../../support/player.ts';

const status = (house, ...flags) => runCli(['status', '--url', house.url, ...flags]);

async function problemsOf(house) {
  const { code, stdout } = await status(house, '--json');
  const { ok, problems } = JSON.parse(stdout);
  expect([code, ok]).toEqual([1, false]);
  return problems;
}

test("a house that is well shows its journal and today's figures, to an attendant too", async () => {
  const house = await testHouse();
  house.clock.frozenAt = '2027-03-01T12:00:00Z';
  expect(await status(house)).toMatchObject({ code: 0, stdout: expect.stringMatching(/0 entries[\s\S]*No spins/) });
  const { id } = (await house.manager.addWalkIn({ name: 'Ann' })).player;
  const [{ stakeCents, winCents }] = (await house.manager.spin({ id, game: 'classic' })).events;
  await house.booked();

  const [text, json] = await Promise.all([
    status(house, '--token', await house.token('al', 'attendant')),
    status(house, '--json'),
  ]);
  expect(text).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/is healthy[\s\S]*1 player added[\s\S]*classic +1 /),
  });
  expect(JSON.parse(json.stdout)).toMatchObject({
    ok: true,
    healthy: true,
    problems: [],
    progress: await house.manager.getStatus(),
    today: { day: '2027-03-01', games: { classic: { spins: 1, stakedCents: stakeCents, wonCents: winCents } } },
  });
  expect(await status(house, '--token', await house.token('ann'))).toMatchObject({ code: 1, stdout: '' });
});

test('a house in which nobody can spin is not well, and still shows its figures', async () => {
  const house = await testHouse();
  house.secret.text = 'damaged';
  const { code, stdout } = await status(house);
  expect(code).toBe(1);
  expect(stdout).toMatch(/needs attention:\n {2}The health check fails\..*secret[\s\S]*Today/);
});

test('nor is one with no journal, with a journal that lags, or with views that are behind', async () => {
  const house = await testHouse({ feed: false });
  house.clock.offsetMs = -90_000;
  await house.manager.addWalkIn({ name: 'Ann' });
  house.clock.offsetMs = 0;
  expect(await problemsOf(house)).toEqual([expect.stringContaining('its journal is empty')]);

  await house.projector({ Records: house.items.map(insertRecord) });
  expect(await problemsOf(house)).toEqual([expect.stringMatching(/took \d+ s to reach the journal/)]);

  await house.manager.publishRules({ revision: 0, rules: rulesWith({ prize: { timeZone: 'Asia/Tokyo' } }) });
  expect(await problemsOf(house)).toContain('daily-totals is 1 entry behind the journal.');
});
