// All that a new game takes is its definition and one line in the catalog. This file has both, and nothing else is changed.
import { expect, test, vi } from 'vitest';
import { revealSeeds } from '../../../api/client/export.ts';
import { openApiDocument } from '../../../api/openapi/document.ts';
import { verify } from '../../../domain/audit/verify.ts';
import { report } from '../../../domain/report/report.ts';
import { commitsOf, resealed } from '../../support/forgery.ts';
import { fileOf, rebuild, testHouse } from '../../support/house.ts';
import { rulesWith } from '../../support/player.ts';

vi.mock('../../../domain/games/catalog.ts', async (original) => {
  const z = await import('zod');
  const { payoutOf, summarize } = await import('../../../domain/games/distribution.ts');

  const odds = ({ sixPays }) =>
    summarize(
      'dice',
      new Map([
        [0, 5n],
        [sixPays, 1n],
      ]),
      1,
    );
  const dice = {
    settings: z.strictObject({ open: z.boolean(), sixPays: z.int().min(1).max(100) }),
    outcome: z.strictObject({ face: z.int().min(1).max(6) }),
    purse: 'wallet',
    stake: () => 50,
    topWin: ({ sixPays }, stake) => sixPays * stake,
    play(draw, { sixPays }, stake) {
      const face = draw(6) + 1;
      return { outcome: { face }, won: face === 6 ? sixPays * stake : 0 };
    },
    drawn: ({ face }) => [face - 1],
    odds,
    payout: (settings) => payoutOf(odds(settings)),
    describe: ({ sixPays }) => [`A six pays ${sixPays} x the stake.`],
  };
  const catalog = await original();
  return { ...catalog, GAMES: { ...catalog.GAMES, dice } };
});

const id = 'me';

async function houseWithDice() {
  const house = await testHouse();
  const ann = house.as('ann');
  await ann.enrol({ name: 'Ann' });
  await expect(ann.spin({ id, game: 'dice' })).rejects.toMatchObject({ code: 'game_closed' });
  await house.manager.publishRules({ revision: 0, rules: rulesWith({ dice: { open: true, sixPays: 5 } }) });
  const spins = [];
  while (spins.length < 30) spins.push((await ann.spin({ id, game: 'dice' })).events[0]);
  const wonCents = 250 * spins.filter(({ face }) => face === 6).length;
  expect(wonCents).toBeGreaterThan(0);
  return { house, ann, wonCents };
}

test('it is played, totalled, stored and rebuilt, and is in the odds sheet and in OpenAPI', async () => {
  const { house, ann, wonCents } = await houseWithDice();
  const { player, games } = await (await house.instance()).as('ann').getReport({ id });
  expect(player.walletCents).toBe(10_000 - 1500 + wonCents);
  expect(games).toMatchObject({ dice: { spins: 30, stakedCents: 1500, wonCents }, classic: { spins: 0 } });
  expect((await ann.getGames()).odds.dice.rtp).toBe('5/6');
  expect(await rebuild(house)).toMatchObject({ wrongSnapshots: [], faults: [] });
  expect(openApiDocument().components.schemas.SpinRequest.properties.game.anyOf[0].enum).toContain('dice');
});

test('it is verified before and after a reveal, and reported', async () => {
  const { house, wonCents } = await houseWithDice();
  expect(await verify(fileOf(await house.exported()))).toMatchObject({ ok: true, draws: { unrevealed: 30 } });
  await revealSeeds(house.manager);
  const text = await house.exported();
  expect(await verify(fileOf(text))).toMatchObject({ ok: true, draws: { proved: 30 } });

  const { statements, returns } = await report(fileOf(text));
  expect(statements).toMatchObject([{ stakedCents: 1500, wonCents }]);
  expect(returns).toMatchObject([{ game: 'dice', plays: 30, exact: expect.closeTo(5 / 6, 9), agrees: true }]);

  const commits = commitsOf(text);
  const six = commits.find(({ events }) => events[0].face === 6);
  Object.assign(six.events[0], { face: 1, winCents: 0 });
  expect((await verify(fileOf(resealed(commits)))).faults).toMatchObject([
    { version: six.version, message: 'Spun.face: expected 6, found 1.' },
  ]);
});
