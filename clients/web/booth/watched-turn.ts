/** Two desks can have one player seated. This notices when the turn that this desk was playing ends at the other. */
import { useReducer, useRef } from 'preact/hooks';
import type { PlayerAnswer } from '../../../api/answers/shapes.ts';
import { everyItem } from '../../../api/client/client.ts';
import type { CallOptions, Client } from '../../../api/client/methods.ts';
import { prizeName } from '../../../domain/rules/document.ts';
import { useHouse } from '../house/house.ts';
import { useLastFound, useLiveLoad } from '../parts/loading.tsx';

export function useWatchedTurn(player: PlayerAnswer) {
  const { client, lastSpin } = useHouse();
  const [, redraw] = useReducer((times: number) => times + 1, 0);
  // A spin that is ahead of the player is from before a restore.
  const own = lastSpin?.player.id === player.id && lastSpin.player.version <= player.version ? lastSpin.player : null;
  /** The player as this desk last played them, or first saw them with a turn. */
  const watched = useRef(own ?? player);
  if (own && own.version > watched.current.version) watched.current = own;
  if (!watched.current.turn && player.version > watched.current.version) watched.current = player;

  const { version } = watched.current;
  const hasChanged = player.version > version;
  async function read(call: CallOptions) {
    return { version, ending: hasChanged ? await endingAfter(client, player.stream, version, call) : null };
  }
  const { found } = useLastFound(useLiveLoad(read, [version, player.version]));
  const ending = found?.value.version === version ? found.value.ending : null;
  return {
    /** Send it with each game, and the house plays none of another turn. */
    version,
    /** How the turn ended, if that was not by this desk's play. */
    endedElsewhere: ending ?? (hasChanged && !player.turn ? 'This turn has ended elsewhere.' : null),
    /** Goes on from this state of the player. Forget the last spin first. */
    moveOn(now: PlayerAnswer): void {
      watched.current = now;
      redraw(null);
    },
  };
}

async function endingAfter(client: Client, stream: string, after: number, call: CallOptions): Promise<string | null> {
  for await (const { actor, events } of everyItem((cursor) => client.listCommits({ stream, after, cursor }, call))) {
    const [first, last] = [events[0], events.at(-1)];
    if (first?.type === 'TurnVoided') return `This turn was voided by ${actor} (“${first.reason}”).`;
    if (first?.type !== 'Spun' || !events.some(({ type }) => type === 'TurnFinished')) continue;
    const { rules } = await client.getGames({ revision: first.rules }, call);
    const won = last?.type === 'PrizeAwarded' ? prizeName(last.prize, rules) : 'no prize';
    return `This turn was finished elsewhere, by ${actor}. It won ${won}.`;
  }
  return null;
}
