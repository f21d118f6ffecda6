// A house that was played on several days, and the ways to read and spoil its archive.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { revealSeeds } from '../../api/client/export.ts';
import { runCli } from './cli.ts';
import { startHouse, winPrize } from './house.ts';
import { publishSlot } from './slots.ts';

export const DAYS = ['2026-12-21', '2026-12-22', '2026-12-23', '2026-12-28'];

/** Who plays on each day. A player is added on their first. */
export const VISITS = [['Ann', 'Bo', 'Cy'], ['Ann', 'Bo', 'Di'], ['Di'], ['Ann']];

export const PROFILE = { displayName: 'Cyrille Vasseur', ref: 'badge-4471' };

export async function playedHouse(options = {}) {
  const house = await startHouse(options);
  const { manager, clock } = house;
  const ids = {};
  clock.set(new Date(`${DAYS[0]}T09:00:00Z`));
  await publishSlot(house);
  for (const [at, names] of VISITS.entries()) {
    clock.set(new Date(`${DAYS[at]}T10:00:00Z`));
    for (const name of names) {
      ids[name] ??= (await manager.addWalkIn(name === 'Cy' ? { profile: PROFILE } : { name })).player.id;
      const id = ids[name];
      await manager.addMoney({ id, amountCents: 300 });
      await manager.spin({ id, game: 'bandit', count: 2 });
      await manager.spin({ id, game: 'harbour', count: 3 });
      await house.booked();
    }
    if (at === 1) await winPrize(manager, ids.Di);
    if (at === VISITS.length - 1) await revealSeeds(manager);
    await house.booked();
  }
  return { ...house, ids };
}

export async function archiveOf(house, folder, ...flags) {
  return runCli([
    'archive',
    '--out',
    folder,
    '--url',
    house.url,
    '--token',
    await house.token('al', 'auditor'),
    ...flags,
  ]);
}

export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith('.gz'))
    .sort();

export const textOf = (folder, name) => String(gunzipSync(readFileSync(join(folder, name))));

export const wholeText = (folder) =>
  filesIn(folder)
    .map((name) => textOf(folder, name))
    .join('');

export function rewrite(folder, name, change) {
  writeFileSync(join(folder, name), gzipSync(change(textOf(folder, name))));
}
