import { expect, test } from 'vitest';
import { PLANTED_BUGS, simulationWith } from './planted-bugs.ts';
import { simulate as simulateSound } from './simulate.ts';

/** No more than `npm test` runs on the sound code, so each of these bugs would be caught there. */
const SEEDS = Array.from({ length: 100 }, (_, index) => index + 1);

test.each(Object.entries(PLANTED_BUGS))('the simulation catches %s', async (_, bug) => {
  const simulate = await simulationWith(bug);
  const broken = new Set();
  for (const seed of new Set([bug.likelySeed ?? 1, ...SEEDS])) {
    for (const { promise } of (await simulate(seed)).violations) broken.add(promise);
    if (broken.has(bug.breaks)) break;
  }
  expect([...broken]).toContain(bug.breaks);
});

test('a bug whose place in the source is gone is not passed over', async () => {
  const bug = { file: 'functions/core/log-table.ts', edits: [['text that is not there', '']] };
  await expect(simulationWith(bug)).rejects.toThrow('exactly once');
});

test('a copy with no bug in it runs just as the sound code does', async () => {
  const simulate = await simulationWith({ file: 'functions/core/stream-store.ts', edits: [] });
  // The digest would differ, since bundling changes the text of stack traces and of a studio's game.
  const { counts } = await simulateSound(1);
  expect(await simulate(1)).toMatchObject({ violations: [], counts });
});
