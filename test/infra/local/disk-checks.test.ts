import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { readSqlite } from '../../../infra/local/sqlite/read-sqlite.ts';
import { scratchFolder } from '../../support/cli.ts';
import { copyOf, filesHolding, served } from '../../support/folders.ts';

const [TYPO, NAME, REF] = ['Erika Müler', 'Erika Müller', 'B-7731'];
const tracesIn = (folder) => [TYPO, NAME, REF].flatMap((text) => filesHolding(folder, text));

async function houseWithProfile() {
  const house = await served(scratchFolder().path);
  const { id } = (await house.manager.addWalkIn({ profile: { displayName: TYPO, ref: REF } })).player;
  await house.manager.setProfile({ id, displayName: NAME, ref: REF });
  return { ...house, id };
}

test('once an erasure is acknowledged its text is in no file, whether it was written in this run or an earlier one', async () => {
  const { manager, dataDir, id } = await houseWithProfile();
  const earlier = await served(copyOf(dataDir));
  await earlier.stop();
  for (const house of [{ manager, dataDir }, await served(earlier.dataDir)]) {
    expect(tracesIn(house.dataDir)).not.toEqual([]);
    await house.manager.eraseProfile({ id });
    expect(tracesIn(house.dataDir)).toEqual([]);
  }
});

test('while a backup still reads the profile, the erasure waits for it, and play goes on', async () => {
  const { manager, dataDir, id } = await houseWithProfile();
  const backup = readSqlite(join(dataDir, 'house.sqlite'));
  const erasing = manager.eraseProfile({ id });
  await vi.waitFor(() => expect(manager.getProfile({ id })).rejects.toMatchObject({ status: 404 }), 60_000);
  await manager.spin({ id, game: 'classic' });
  expect(await Promise.race([erasing, setTimeout(200, 'waiting')])).toBe('waiting');
  backup.close();
  await erasing;
  expect(tracesIn(dataDir)).toEqual([]);
});
