import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { scratchFolder, spawnCli, startServe } from '../../support/cli.ts';
import { winPrize } from '../../support/house.ts';

const PRIZES = [1, 2, 3, 4, 5, 6];
const sum = (items, of) => items.reduce((total, item) => total + of(item), 0);

test("after a booth's day, every total is a fold of the raw events", { timeout: 600_000 }, async () => {
  const { file } = scratchFolder();
  const house = await startServe(file('house'));
  const cli = async (...args) => JSON.parse((await spawnCli([...args, '--url', house.url, '--json'])).stdout);
  const [manager, attendant] = [house.as('mia', 'manager'), house.as('art', 'attendant')];

  const names = Array.from({ length: 200 }, (_, index) => `Guest ${index + 1}`);
  const { added } = await cli('players', 'import', file('guests.txt', names.join('\r\n')));
  expect(added.map(({ name }) => name)).toEqual(names);
  for (const prize of PRIZES) await manager.restock({ prize, quantity: 7 - prize });

  async function visit({ id }, index) {
    await attendant.startTurn({ id, games: 3 });
    for (let game = 0; game < 3; game++) await attendant.spin({ id, game: 'prize' });
    const { prize } = await winPrize(attendant, id);
    if (index % 2 === 0) await attendant.redeemPrize({ id, prize });
  }
  await Promise.all(added.slice(0, 12).map(visit));
  await manager.removePlayer({ id: added[1].id });
  await Promise.all([...added.slice(12, 18).map(visit), manager.resetPrizeTotals()]);
  await Promise.all(added.slice(18, 24).map(visit));

  const visitors = await Promise.all(added.slice(0, 24).map(({ id }) => manager.getReport({ id })));
  const owedToVisitors = sum(visitors, ({ prizes }) => sum(prizes, ({ awarded, redeemed }) => awarded - redeemed));
  const totals = await vi.waitFor(
    async () => {
      const { prizes } = await manager.getPrizeTotals();
      expect(sum(prizes, (row) => row.owed)).toBe(owedToVisitors);
      expect(sum(prizes, (row) => row.awardedEver)).toBe(owedToVisitors + 12);
      return prizes;
    },
    { timeout: 60_000 },
  );
  expect(await cli('reconcile')).toEqual({ repaired: 0, journaled: expect.any(Number), conflicts: [] });
  await cli('export', '--out', file('day.jsonl'));

  const commits = readFileSync(file('day.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const events = commits.flatMap(({ stream, events = [] }) => events.map((event) => ({ stream, ...event })));
  const all = (wanted) =>
    events.filter((event) => Object.entries(wanted).every(([key, value]) => event[key] === value));
  const [{ cleared }] = all({ type: 'PrizeTotalsReset' });
  expect(totals).toMatchObject(
    PRIZES.map((prize) => {
      const [won, handedOver] = ['PrizeAwarded', 'PrizeRedeemed'].map((type) => all({ type, prize }).length);
      const onHand = sum(all({ type: 'PrizesRestocked', prize }), (event) => event.quantity) - handedOver;
      const owed = won - handedOver;
      return { prize, awarded: won - cleared[prize - 1], awardedEver: won, onHand, owed, stock: onHand - owed };
    }),
  );
  for (const { player, games, prizes } of visitors) {
    const own = (type, more = {}) => all({ stream: player.stream, type, ...more });
    const points = sum(own('Spun'), (spun) => spun.points);
    expect(games.prize).toEqual({ spins: own('Spun').length, turns: own('TurnFinished').length, points });
    expect(prizes).toEqual(
      PRIZES.map((prize) => ({
        prize,
        awarded: own('PrizeAwarded', { prize }).length,
        redeemed: own('PrizeRedeemed', { prize }).length,
      })),
    );
  }
  const stayed = all({ type: 'PlayerAdded' }).filter(
    ({ stream }) => all({ stream, type: 'PlayerRemoved' }).length === 0,
  );
  const { items: roster } = await manager.listPlayers({ limit: 1000 });
  expect(roster).toHaveLength(199);
  expect(roster.map(({ name }) => name).sort()).toEqual(stayed.map(({ name }) => name).sort());

  const report = JSON.parse((await spawnCli(['report', file('day.jsonl'), '--json'])).stdout);
  expect(report.verified).toBe(true);
  expect(sum(report.owed, ({ owed }) => owed)).toBe(owedToVisitors);
});
