import { hasRole } from '../../../api/access.ts';
import { type RevealOptions, revealSeeds } from '../../../api/client/export.ts';
import type { Client } from '../../../api/client/methods.ts';
import { counted } from '../../../domain/counted.ts';
import { Failure, onRefusal } from '../failure.ts';
import { everyPlayer } from '../roster/find-player.ts';
import { showProgress, warn } from '../terminal.ts';

function refuseReveal(): never {
  throw new Failure(
    'Revealing a seed needs a manager, except for your own player. Ask one to run "reel-ledger reveal", and then export without --reveal.',
  );
}

/** A player whose seed the house secret does not give is named on stderr, and listed in the result as `stranded`. */
export async function reveal(client: Client, options: RevealOptions) {
  const stranded: { id: string; name: string }[] = [];
  const revealed = await revealSeeds(client, {
    ...options,
    onProgress: ({ players, revealed }) =>
      showProgress(`Revealing: ${counted(revealed, 'seed')} of ${counted(players, 'player')}`),
    onStranded({ id, name }) {
      stranded.push({ id, name });
      warn(`Passed over ${name} (${id}): the house secret does not give their seed, so it stays hidden.`);
    },
  }).catch(onRefusal('forbidden', refuseReveal));
  return { revealed, ...(stranded.length > 0 && { stranded }) };
}

/** A player holds two seeds, so one reveal after a change of key leaves them on the earlier one. This makes the second. */
export async function leaveEarlierKeys(client: Client, player?: string): Promise<{ revealed: number; left: number }> {
  // Only staff can see who is on which key, and only they know of a new one.
  if (!hasRole(await client.getMe(), 'attendant')) return { revealed: 0, left: 0 };
  const prefix = player && (await client.getPlayer({ id: player })).name;
  async function* onEarlierKeys() {
    for await (const { id } of everyPlayer(client, { earlierKey: true, prefix }))
      if (!player || id === player) yield id;
  }
  let [revealed, left] = [0, 0];
  for await (const id of onEarlierKeys()) {
    revealed += await revealSeeds(client, { player: id, unused: true });
    showProgress(`Revealing: ${counted(revealed, 'more seed')} from earlier keys`);
  }
  for await (const _ of onEarlierKeys()) left++;
  return { revealed, left };
}
