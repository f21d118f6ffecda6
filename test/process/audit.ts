import { expect } from 'vitest';
import { exportText, revealSeeds } from '../../api/client/export.ts';
import { verify } from '../../domain/audit/verify.ts';
import { collect, fileOf, wholeFeed } from '../support/house.ts';

/** Proves the whole house with every draw revealed and these receipts in it, and gives its commits. */
export async function expectSound(manager, receipts) {
  await revealSeeds(manager);
  const text = (await collect(exportText(manager))).join('');
  expect(await verify(fileOf(text), { receipts })).toMatchObject({ faults: [], draws: { unrevealed: 0 } });
  return commitsIn(text);
}

/** The feed has every commit of the log exactly once, and each stream's in order. */
export async function expectJournaled(manager) {
  const logged = commitsIn((await collect(exportText(manager))).join(''));
  const { items } = await wholeFeed(manager, { limit: 1000 });
  expect(logged).not.toEqual([]);
  // Sorting is stable, so it keeps the order within a stream.
  const byStream = (commits) => commits.toSorted((a, b) => a.stream.localeCompare(b.stream)).map(({ hash }) => hash);
  expect(byStream(items)).toEqual(byStream(logged));
}

function commitsIn(text) {
  const lines = text.trimEnd().split('\n');
  return lines.map((line) => JSON.parse(line)).filter((line) => line.stream);
}
