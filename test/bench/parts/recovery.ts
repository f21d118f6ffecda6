/** The CPU that a large local house spends on catching up after a kill in mid-play. */
import { once } from 'node:events';
import { DataFolder } from '../../../infra/local/folder/data-folder.ts';
import { ask, scratchFile, stop } from '../children.ts';
import { storePlayers } from '../large-house.ts';
import { figure, type Sections, table } from '../page.ts';
import { repeat } from '../rounds.ts';
import type { Scale } from '../scale.ts';
import { catchingUpOf, originOf, seatPlayers, signIn, startServe } from '../served.ts';

const [PLAYING, SPINS_EACH] = [40, 20];

async function startAndCatchUp(folder: DataFolder) {
  const server = startServe(folder.path, { stderr: 'pipe' });
  const [url, journaled] = await Promise.all([originOf(server), catchingUpOf(server)]);
  const { cpuMs } = await ask(server, {});
  return { server, journaled, cpuS: cpuMs / 1000, manager: await signIn(url, 'mia', ['manager']) };
}

export async function measureRecovery({ manyPlayers }: Scale): Promise<Sections> {
  const folder = new DataFolder(scratchFile('large-house'));
  await storePlayers(folder, manyPlayers);
  const server = startServe(folder.path);
  const url = await originOf(server);
  const clean = await ask(server, {});

  const clients = await seatPlayers(url, PLAYING);
  let { cursor } = await (await signIn(url, 'mia', ['manager'])).getFeed({ start: 'now' });
  const unseen = new Set();
  const spin = async (client) => unseen.add((await client.spin({ id: 'me', game: 'bandit' })).receipt.hash);
  const playing = clients.map((client) => repeat(SPINS_EACH, () => spin(client)));
  const ended = Promise.allSettled(playing);
  await Promise.race(playing);
  server.kill('SIGKILL');
  await Promise.all([ended, once(server, 'exit')]);

  const recovered = await startAndCatchUp(folder);
  for (let hasMore = true; hasMore; ) {
    const page = await recovered.manager.getFeed({ cursor, limit: 500 });
    for (const { hash } of page.items) unseen.delete(hash);
    ({ cursor, hasMore } = page);
  }
  await stop(recovered.server);

  if (unseen.size > 0) throw new Error(`${unseen.size} acknowledged spins are not in the feed.`);
  return {
    recovery: table(
      [`A start with ${figure(manyPlayers)} players`, 'Commits journaled', 'CPU, s'],
      [
        ['After a clean stop', '', figure(clean.cpuMs / 1000, 1)],
        ['After `kill -9`', recovered.journaled, figure(recovered.cpuS, 1)],
      ],
    ),
  };
}
