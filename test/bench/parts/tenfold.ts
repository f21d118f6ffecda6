/** The feed, the views, search and `rebuild` on a real `serve`, with many players and with ten times as many. */
import { everyItem } from '../../../api/client/client.ts';
import { DataFolder } from '../../../infra/local/folder/data-folder.ts';
import { ask, scratchFile, stop } from '../children.ts';
import { storePlayers } from '../large-house.ts';
import { figure, type Sections, table } from '../page.ts';
import { median, ratios, timeRounds, withSpread } from '../rounds.ts';
import type { Scale } from '../scale.ts';
import { originOf, seatPlayers, signIn, startServe } from '../served.ts';

async function houseOf(players: number) {
  const folder = new DataFolder(scratchFile(`house-${players}`));
  await storePlayers(folder, players);
  const server = startServe(folder.path);
  const url = await originOf(server);
  for (const client of await seatPlayers(url, 100)) await client.spin({ id: 'me', game: 'bandit', count: 10 });
  const manager = await signIn(url, 'mia', ['manager']);
  const { cursor } = await manager.getFeed({ start: 'now' });
  let [end, rebuilding] = [cursor, null];
  const requests = {
    'An empty poll of the feed': async () => ({ cursor: end } = await manager.getFeed({ cursor: end })),
    'A page of 100 from the feed': () => manager.getFeed({ limit: 100 }),
    'Daily totals': () => manager.getDailyTotals(),
    'A leaderboard': () => manager.getLeaderboard({ board: 'biggest-win' }),
    'One request of a search': () => manager.listPlayers({ search: 'nobody' }),
    'A whole search that finds nobody': () =>
      everyItem((next) => manager.listPlayers({ search: 'nobody', cursor: next })).next(),
    'One step of `rebuild`': async () =>
      ({ nextCursor: rebuilding } = await manager.rebuild({ check: true, cursor: rebuilding })),
  };
  return { server, requests };
}

export async function measureTenfold({ manyPlayers }: Scale): Promise<Sections> {
  const [small, large] = [await houseOf(manyPlayers), await houseOf(10 * manyPlayers)];
  try {
    const rows = [];
    for (const label of Object.keys(small.requests)) {
      const contenders = { small: () => small.requests[label], large: () => large.requests[label] };
      const times = await timeRounds(contenders, { rounds: 5, turns: label.includes('search') ? 1 : 10 });
      rows.push([
        `${label}, ms`,
        ...[times.small, times.large].map((each) => figure(median(each), 1)),
        withSpread(ratios(times.large, times.small)),
      ]);
    }
    const heaps = [(await ask(small.server, {})).heapBytes, (await ask(large.server, {})).heapBytes];
    rows.push([
      "The server's live heap afterwards, MB",
      ...heaps.map((bytes) => figure(bytes / 2 ** 20, 1)),
      figure(heaps[1] / heaps[0], 2),
    ]);
    return { tenfold: table(['', `${figure(manyPlayers)} players`, figure(10 * manyPlayers), 'Times'], rows) };
  } finally {
    await Promise.all([small, large].map(({ server }) => stop(server)));
  }
}
