import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { everyItem, newKey } from '../../api/client/client.ts';
import { NoAnswerError } from '../../api/client/errors.ts';
import { seededRandom } from '../simulation/random.ts';
import { collect } from '../support/house.ts';
import { expectJournaled, expectSound } from './audit.ts';
import { dataFolder } from './serve-process.ts';

const KILLS = 5;
const PATIENCE = { timeout: 60_000, interval: 20 };

/** One visitor after another joins, plays for a prize and for money, and is sometimes removed. */
function* visits(booth) {
  for (let visitor = 1; ; visitor++) {
    const { id } = (yield ['addWalkIn', { name: `Visitor ${booth}-${visitor}` }]).player;
    for (let turns = 0; turns < 3; turns++) {
      yield ['startTurn', { id, games: 1 }];
      const award = (yield ['spin', { id, game: 'prize' }]).events.find(({ type }) => type === 'PrizeAwarded');
      yield award ? ['redeemPrize', { id, prize: award.prize }] : ['spin', { id, game: 'classic' }];
    }
    if (visitor % 2 === booth % 2) yield ['removePlayer', { id }];
  }
}

/** Whatever the kill leaves unanswered, it sends to the next process under the same key. */
function openBooth(number, acknowledged) {
  const script = visits(number);
  let [command, key] = [script.next().value, newKey()];
  return async function sendNext(manager) {
    const answer = await manager[command[0]](command[1], { key });
    acknowledged.push({ key, receipt: answer.receipt });
    [command, key] = [script.next(answer).value, newKey()];
  };
}

test('kill -9 under load, again and again, loses nothing acknowledged, doubles nothing, and the journal and totals catch up', async () => {
  const folder = dataFolder();
  onTestFinished(folder.discard);
  const random = seededRandom('kills');
  const acknowledged = [];
  const booths = Array.from({ length: 8 }, (_, number) => openBooth(number, acknowledged));

  for (let kills = 0; kills < KILLS; kills++) {
    const house = await folder.serve();
    const killAt = acknowledged.length + random.int(20, 70);
    const playUntilKilled = async (sendNext) => {
      for (let sent = 0; sent < 1000; sent++) {
        await sendNext(house.manager);
        if (acknowledged.length >= killAt) house.end('SIGKILL');
      }
    };
    const ends = await Promise.allSettled(booths.map(playUntilKilled));
    for (const { reason } of ends) expect(reason).toBeInstanceOf(NoAnswerError);
    await house.closed;
  }

  const { manager, says, end } = await folder.serve();
  await says(/up with the last run[\s\S]*Caught up/);
  // Before anyone plays again, since a stream's next commit would cover for those that were missed.
  await vi.waitFor(() => expectJournaled(manager), { ...PATIENCE, interval: 500 });
  await Promise.all(booths.map((sendNext) => sendNext(manager)));
  const receipts = acknowledged.map(({ receipt }) => receipt);
  const commits = await expectSound(manager, receipts);
  for (const { key, receipt } of acknowledged) {
    expect(commits.filter((commit) => commit.key === key).map(({ hash }) => hash)).toEqual([receipt.hash]);
  }

  const events = commits.flatMap((commit) => commit.events);
  const count = (type, prize) => events.filter((event) => event.type === type && event.prize === prize).length;
  const totals = [1, 2, 3, 4, 5, 6].map((prize) => ({
    awardedEver: count('PrizeAwarded', prize),
    owed: count('PrizeAwarded', prize) - count('PrizeRedeemed', prize),
  }));
  expect(totals.some(({ awardedEver }) => awardedEver > 0)).toBe(true);
  await vi.waitFor(async () => expect((await manager.getPrizeTotals()).prizes).toMatchObject(totals), PATIENCE);

  const roster = await collect(everyItem((cursor) => manager.listPlayers({ cursor })));
  expect(roster).toHaveLength(count('PlayerAdded') - count('PlayerRemoved'));
  const from = new Date(Date.now() - 2 * 86_400_000).toISOString().slice(0, 10);
  async function spinsInTotals() {
    const { days } = await manager.getDailyTotals({ from });
    return days.flatMap(({ games }) => Object.values(games)).reduce((sum, game) => sum + game.spins, 0);
  }
  await vi.waitFor(async () => expect(await spinsInTotals()).toBe(count('Spun')), PATIENCE);
  expect(await end()).toBe(0);
}, 300_000);

test('a kill during the very first start leaves a folder that the next start can use', async () => {
  const folder = dataFolder();
  onTestFinished(folder.discard);
  const first = folder.launch();
  await vi.waitUntil(() => existsSync(join(folder.path, 'house-secret.json')), { ...PATIENCE, interval: 1 });
  await first.end('SIGKILL');

  const { manager } = await folder.serve();
  const { player } = await manager.addWalkIn({ name: 'First In' });
  await expectSound(manager, [(await manager.spin({ id: player.id, game: 'classic' })).receipt]);
});
