import type { PlayerReport } from '../../../api/answers/shapes.ts';
import type { CallOptions, Client } from '../../../api/client/methods.ts';
import { useHouse } from '../house/house.ts';
import { type Load, useLiveLoad } from '../parts/loading.tsx';
import { filledPage } from '../parts/paging.tsx';

/** `next` is from `nextOwed`. */
export type DeskReport = PlayerReport & { next: Map<number, string> };

/** A player's report, kept current. */
export function useReport(id: string): Load<DeskReport> {
  const { client } = useHouse();
  async function read(call: CallOptions) {
    const report = await client.getReport({ id }, call);
    return { ...report, next: await nextOwed(client, report, call) };
  }
  return useLiveLoad(read, [id]);
}

/** By prize, the name of the win that the next hand-over settles: the oldest one that is still owed. */
export async function nextOwed(client: Client, report: PlayerReport, call?: CallOptions): Promise<Map<number, string>> {
  const owed = report.prizeNames.filter(({ awarded, redeemed }) => redeemed < awarded);
  const names = new Map(owed.map(({ prize, name }) => [prize, name]));
  if (names.size === owed.length) return names;

  // A prize is owed under several names, and only the turns say in which order they were won.
  const { id } = report.player;
  const { items: turns } = await filledPage((cursor) => client.listTurns({ id, cursor, limit: 1000 }, call), Infinity);
  for (const { prize, redeemed } of report.prizes) {
    const name = turns.filter((turn) => turn.prize === prize).at(-1 - redeemed)?.prizeName;
    if (name) names.set(prize, name);
  }
  return names;
}
