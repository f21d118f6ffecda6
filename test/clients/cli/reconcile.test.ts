import { expect, test } from 'vitest';
import { RosterTable } from '../../../functions/store/roster-table.ts';
import { spawnCli } from '../../support/cli.ts';
import { testHouse, winPrize } from '../../support/house.ts';

test('reconcile books lost awards, repairs the roster, and names what only a manager can settle', async () => {
  const house = await testHouse({ feed: false });
  const { player: ann } = await house.manager.addWalkIn({ name: 'Ann' });
  const { player: bob } = await house.manager.addWalkIn({ name: 'Bob' });
  const { prize } = await winPrize(house.manager, ann.id);
  const roster = new RosterTable(house.storage.roster);
  for (const row of (await roster.page('names', '', null, 10)).rows) await roster.delete(row);
  await house.manager.addWalkIn({ name: 'Bob' });
  const commits = house.items.length;

  const { code, stdout } = await spawnCli(['reconcile', '--url', house.url]);
  expect(code).toBe(1);
  expect(stdout).toMatch(
    new RegExp(
      `^Player ${bob.id} .*\nAdded ${commits} commits to the journal.\nReconciled: 2 repaired, 1 conflict.\n$`,
    ),
  );
  expect((await house.manager.getPrizeTotals()).prizes[prize - 1].awarded).toBe(1);
  expect((await house.manager.listPlayers()).items.map(({ name }) => name)).toEqual(['Ann', 'Bob']);
});
