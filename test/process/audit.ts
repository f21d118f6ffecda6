import { expect } from 'vitest';
import { exportText, revealSeeds } from '../../api/export.ts';
import { verify } from '../../domain/audit/verify.ts';
import { collect, fileOf } from '../support/house.ts';

/** Proves the whole house with every draw revealed and these receipts in it, and gives its commits. */
export async function expectSound(manager, receipts) {
  await revealSeeds(manager);
  const text = (await collect(exportText(manager))).join('');
  expect(await verify(fileOf(text), { receipts })).toMatchObject({ faults: [], draws: { unrevealed: 0 } });
  const lines = text.trimEnd().split('\n');
  return lines.map((line) => JSON.parse(line)).filter((line) => line.stream);
}
