import { expect, test } from 'vitest';
import { seededDraws } from '../../../../domain/core/draws.ts';
import { payoutOfBet } from '../../../../domain/games/studio/odds.ts';
import { defineHouse, oddsOf, REVISION_0, z } from '../../../../domain/index.ts';
import { Returns } from '../../../../domain/report/returns.ts';
import { dice } from '../../../support/studio.ts';

function housed(game, section = {}) {
  const rules = { ...REVISION_0.rules, 'acme.test': { open: true, ...section } };
  return { rules, house: defineHouse({ games: { 'acme.test': { stakesCents: [100, 10], ...game } } }) };
}

function oddsOfGame(game, section) {
  const { rules, house } = housed(game, section);
  return oddsOf(rules, { house })['acme.test'];
}

const paying = (stakesFor) => ({ play: (given) => ({ outcome: null, winCents: given.stakeCents * stakesFor(given) }) });

test('odds are exact for each choice, and a fair game returns just 100%', () => {
  const exact = { method: 'exact', marginPercent: null };
  expect(oddsOfGame({ ...dice, choices: [{ face: 1 }, { face: 6 }] }, { pays: 5 })).toEqual(
    [1, 6].map((face) => ({ choice: { face }, rtpPercent: expect.closeTo(500 / 6, 12), ...exact })),
  );
  expect(oddsOfGame(dice, { pays: 6 })[0].rtpPercent).toBe(100);
  expect(oddsOfGame(paying(() => 1))).toEqual([{ choice: null, rtpPercent: 100, ...exact }]);
});

test('sequences of draws are weighted by their chance, whatever their length', () => {
  const ladder = paying(({ draw }) => (draw(4) > 0 ? 0 : draw(3) === 0 ? 1 + draw(5) : 1));
  expect(oddsOfGame(ladder)[0]).toMatchObject({
    method: 'exact',
    rtpPercent: expect.closeTo(100 * (3 / 12 + 2 / 12), 12),
  });
});

/** Pays a stake for each head before the first tail, which is 1 on average. Its walk would never end. */
const streak = paying(({ draw }) => {
  let heads = 0;
  while (draw(2) === 0) heads++;
  return heads;
});

test('a game that cannot be walked is simulated, with the same figure each time', () => {
  const [odds] = oddsOfGame(streak);
  expect(odds).toMatchObject({ method: 'simulated', marginPercent: expect.closeTo(0.24, 2) });
  expect(Math.abs(odds.rtpPercent - 100)).toBeLessThan(2 * odds.marginPercent);
  expect(oddsOfGame(streak)).toEqual([odds]);
});

test('given a clock, a slow game gets fewer plays, and a margin that says so', () => {
  let ms = 0;
  const slow = paying(({ draw }) => ++ms && draw(100_000) % 3);
  const { rules, house } = housed({ ...slow, choice: z.int(), choices: [1, 2] });
  const odds = oddsOf(rules, { house, nowMs: () => ms })['acme.test'];
  expect(ms).toBeLessThan(10_000);
  for (const { method, rtpPercent, marginPercent } of odds) {
    expect([method, Math.round(marginPercent)]).toEqual(['simulated', 4]);
    expect(Math.abs(rtpPercent - 100)).toBeLessThan(2 * marginPercent);
  }
});

test('about 95% of simulated intervals hold the true return', () => {
  const held = Array.from({ length: 400 }, (_, choice) => {
    const { mean, margin } = payoutOfBet(streak, { settings: {}, choice, stakeCents: 1 }, 1 / 1000);
    return Math.abs(mean - 1) <= margin;
  }).filter(Boolean);
  expect(held.length / 400).toBeCloseTo(0.95, 1);
});

test('a report holds a game with countless choices to its odds, and finds it out if it is rigged', () => {
  const { rules, house } = housed({
    choice: z.int(),
    choices: [0],
    ...paying(({ draw, choice }) => ((draw(1_000_000) + draw(1_000_000) + choice) % 4 === 0 ? 3 : 0)),
  });
  const game = house.games.get('acme.test');
  const draws = seededDraws('server', 'client');
  function reported(isRigged) {
    const returns = new Returns({ house, revisions: new Map([[1, { rules }]]) });
    for (let nonce = 0; nonce < 5000; nonce++) {
      const { fields, won } = game.play(draws(nonce), rules['acme.test'], { stake: 10, choice: nonce });
      const winCents = isRigged && nonce % 2 === 0 ? 0 : won;
      returns.add({ type: 'Spun', game: 'acme.test', rules: 1, ...fields, stakeCents: 10, winCents });
    }
    return returns.results()[0];
  }
  const honest = reported(false);
  expect(honest).toMatchObject({ plays: 5000, agrees: true });
  expect(Math.abs(honest.exact - 0.75)).toBeLessThan(2 * honest.exactMargin);
  expect(reported(true).agrees).toBe(false);
});
