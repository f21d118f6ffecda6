/** A turn is played to its end under the rules that it began under, whatever is published meanwhile. */
import { everyItem } from '../../../api/client/client.ts';
import type { CallOptions, Client } from '../../../api/client/methods.ts';
import type { Rules } from '../../../domain/rules/document.ts';
import { useHouse } from '../house/house.ts';
import { useLoad } from '../parts/loading.tsx';
import { seatedPlayer } from '../players/seat.tsx';

/** Null while an earlier revision is being read. */
export function useRevision(revision: number): Rules | null {
  const { client, games } = useHouse();
  const isInForce = revision === games.revision;
  const earlier = useLoad(
    async (call) => (isInForce ? null : (await client.getGames({ revision }, call)).rules),
    [revision, isInForce],
  );
  return isInForce ? games.rules : (earlier.found?.value ?? null);
}

/** The revision of the seated player's open turn, or else the one in force. */
export function useTurnRevision(): number {
  const house = useHouse();
  const player = seatedPlayer(house);
  const stream = player?.turn && house.games.revision > 0 ? player.stream : undefined;
  const { found } = useLoad(async (call) => (stream ? lastTurnRevision(house.client, stream, call) : null), [stream]);
  return found?.value ?? house.games.revision;
}

async function lastTurnRevision(client: Client, stream: string, call: CallOptions): Promise<number | null> {
  const read = (cursor?: string) => client.listCommits({ stream, order: 'desc', limit: 5, cursor }, call);
  for await (const commit of everyItem(read)) {
    const [event] = commit.events;
    if (event?.type === 'TurnStarted' || (event?.type === 'Spun' && event.game === 'prize')) return event.rules;
  }
  return null;
}
