// A fair at a small scale: two paired desks, a backup, a kill, a restore, and a summary that equals the events.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { everyItem } from '../../api/client/client.ts';
import { suggestWinsNeeded } from '../../domain/booth/within-stock.ts';
import { scratchFolder, spawnCli } from '../support/cli.ts';
import { commitsOf } from '../support/forgery.ts';
import { collect } from '../support/house.ts';
import { pairDesk, startPairedServe } from '../support/pairing.ts';
import { rulesWith } from '../support/player.ts';

const STOCK = [40, 40, 40, 20, 10, 0];
const GAMES = 120;

/** Every fifth visitor leaves in mid-turn, and every third winner takes the prize at once, sometimes a sticker instead. */
async function serveVisitors(desk, first, count, acknowledged = []) {
  for (let badge = first; badge < first + count; badge++) {
    const { player, receipt } = await desk.addWalkIn({ profile: { displayName: 'Anna', ref: String(badge) } });
    const { id } = player;
    acknowledged.push(receipt);
    await desk.startTurn({ id, games: GAMES });
    await desk.spin({ id, game: 'prize', count: 100 });
    if (badge % 5 === 0) continue;
    const { prize } = (await desk.spin({ id, game: 'prize', count: 100 })).events.at(-1);
    if (prize && badge % 3 === 0)
      await desk.redeemPrize({ id, prize, ...(prize > 1 && badge % 2 === 0 && { instead: 1 }) });
  }
}

test('the summary of a fair equals a fold of its events', async () => {
  const { file } = scratchFolder();
  let house = await startPairedServe(file('laptop'));
  const pairAll = () =>
    Promise.all([pairDesk(house, 'Ida'), pairDesk(house, 'Jon'), pairDesk(house, 'Mia', 'manager')]);
  let [ida, jon, mia] = await pairAll();
  const lengths = { minGames: GAMES, maxGames: GAMES };
  const { winsNeeded } = suggestWinsNeeded({ stock: STOCK, visitors: 50, ...lengths });
  await mia.publishRules({
    revision: 0,
    rules: rulesWith({ privateNames: true, prize: { ...lengths, winsNeeded, turnsPerDay: 1 } }),
  });
  for (const [at, quantity] of STOCK.slice(0, 5).entries()) await mia.restock({ prize: at + 1, quantity });

  const receipts = [];
  await Promise.all([serveVisitors(ida, 0, 8, receipts), serveVisitors(jon, 100, 8, receipts)]);
  const busy = serveVisitors(ida, 200, 8).catch(() => {});
  await house.stop('SIGKILL');
  await busy;

  // The desks are still paired after the restart, and play on through the backup.
  house = await startPairedServe(file('laptop'));
  await serveVisitors(ida.at(house), 300, 4, receipts);
  const [backup] = await Promise.all([
    spawnCli(['backup', '--data', file('laptop'), '--out', file('noon')]),
    serveVisitors(jon.at(house), 400, 4),
  ]);
  expect(backup.code).toBe(0);
  await house.stop('SIGKILL');

  expect((await spawnCli(['restore', file('noon'), '--data', file('spare')])).code).toBe(0);
  house = await startPairedServe(file('spare'));
  [ida, jon, mia] = await pairAll();
  const open = await collect(everyItem((cursor) => jon.listOpenTurns({ cursor })));
  expect(open.length).toBeGreaterThanOrEqual(5);
  for (const { playerId } of open.slice(1)) await jon.voidTurn({ id: playerId, reason: 'Left' });
  await Promise.all([serveVisitors(ida, 501, 4, receipts), serveVisitors(jon, 601, 4, receipts)]);
  await house.cli('reconcile');
  await house.cli('export', '--journal', '--reveal', '--out', file('fair.jsonl'));
  const verified = await spawnCli([
    'verify',
    file('fair.jsonl'),
    '--receipt',
    file('kept.json', JSON.stringify(receipts)),
  ]);
  expect(verified).toMatchObject({ code: 0, stdout: expect.stringContaining('28 receipts found') });

  const report = async (...flags) =>
    (await spawnCli(['report', file('fair.jsonl'), '--section', 'summary', ...flags])).stdout;
  const { summary } = JSON.parse(await report('--json'));
  const events = commitsOf(readFileSync(file('fair.jsonl'), 'utf8')).flatMap(({ events, at, actor }) =>
    events.map((event) => ({ ...event, at, actor })),
  );
  const count = (type, keeps = () => true) => events.filter((event) => event.type === type && keeps(event)).length;
  const activity = (keeps) => ({
    visitorsAdded: count('PlayerAdded', keeps),
    turnsStarted: count('TurnStarted', keeps),
    turnsFinished: count('TurnFinished', keeps),
    turnsVoided: count('TurnVoided', keeps),
    prizesWon: count('PrizeAwarded', keeps),
    prizesHandedOver: count('PrizeRedeemed', keeps),
  });
  const distinct = (of) =>
    [...new Set(events.filter(({ type }) => /^(PlayerAdded|Turn|PrizeRedeemed)/.test(type)).map(of))].sort();
  const hourOf = ({ at }) => `${at.slice(11, 13)}:00`;
  expect(summary).toEqual({
    visitors: count('PlayerAdded'),
    ...activity(),
    turnsCarriedOver: 0,
    turnsOpen: 1,
    prizes: rulesWith({}).prize.names.map((prizeName, at) => {
      const prize = at + 1;
      const won = count('PrizeAwarded', (event) => event.prize === prize);
      const handedOver = count('PrizeRedeemed', (event) => (event.instead ?? event.prize) === prize);
      const owed = won - count('PrizeRedeemed', (event) => event.prize === prize);
      const replaced = count('PrizeRedeemed', (event) => event.prize === prize && event.instead);
      return {
        prize,
        prizeName,
        won,
        handedOver,
        replaced,
        owed,
        onHand: STOCK[at] - handedOver,
        left: STOCK[at] - handedOver - owed,
      };
    }),
    hours: distinct(hourOf).map((hour) => ({ hour, ...activity((event) => hourOf(event) === hour) })),
    attendants: expect.arrayContaining(
      distinct(({ actor }) => actor).map((actor) => ({ actor, ...activity((event) => event.actor === actor) })),
    ),
  });
  expect(summary.attendants.map(({ actor }) => /Ida|Jon/.exec(actor)?.[0])).toEqual(
    expect.arrayContaining(['Ida', 'Jon']),
  );
  expect(summary.prizes[5].won).toBe(0);

  const { prizes } = await mia.getPrizeTotals();
  expect(prizes.map(({ owed, stock }) => [owed, stock])).toEqual(summary.prizes.map(({ owed, left }) => [owed, left]));
  const owed = (await ida.listOwedPrizes()).items.flatMap((player) => player.prizes);
  expect(owed).toHaveLength(summary.prizesWon - summary.prizesHandedOver);
  expect((await report()).split('\n').length).toBeLessThan(40);
});
