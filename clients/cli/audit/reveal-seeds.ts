import type { Client } from '../../../api/client/client.ts';
import { type RevealOptions, revealSeeds } from '../../../api/client/export.ts';
import { counted } from '../../../domain/counted.ts';
import { showProgress, toStderr } from '../terminal.ts';

/** A player whose seed the house secret does not give is named on stderr, and listed in the result as `stranded`. */
export async function reveal(client: Client, options: RevealOptions) {
  const stranded: { id: string; name: string }[] = [];
  const revealed = await revealSeeds(client, {
    ...options,
    onProgress: ({ players, revealed }) =>
      showProgress(`Revealing: ${counted(revealed, 'seed')} of ${counted(players, 'player')}`),
    onStranded({ id, name }) {
      stranded.push({ id, name });
      toStderr(`Passed over ${name} (${id}): the house secret does not give their seed, so it stays hidden.`, 'yellow');
    },
  });
  return { revealed, ...(stranded.length > 0 && { stranded }) };
}
