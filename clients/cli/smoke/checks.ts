/** What must hold once the player has played. Each check gives a sentence, or throws. */
import { isDeepStrictEqual } from 'node:util';
import { everyItem } from '../../../api/client/client.ts';
import { exportText } from '../../../api/client/export.ts';
import { checkpointFault } from '../../../api/client/watch.ts';
import { verify } from '../../../domain/audit/verify.ts';
import type { Receipt } from '../../../domain/core/commit.ts';
import { counted } from '../../../domain/counted.ts';
import { openNotes } from '../../../domain/signatures/signed-notes.ts';
import { parseCheckpoint } from '../../../domain/signatures/statements.ts';
import { type PlayerName, playerNames } from '../../../domain/views/player-names.ts';
import { faultPlace } from '../../sentences.ts';
import { onRefusal } from '../failure.ts';
import { subscriptionsIn } from '../feed/house-status.ts';
import { CheckFailed } from './parts.ts';
import type { Probe } from './probe.ts';

/** `earlier` is a checkpoint from before the player was added, and `receipt` is of their newest commit. */
export async function checkJournal(probe: Probe, earlier: string, { stream, version, hash }: Receipt) {
  let next = parseCheckpoint(earlier).entries;
  const missing = () => 'The commit did not reach the journal in time.';
  return probe.waitFor('projector', missing, async () => {
    const after = next > 0 ? next - 1 : undefined;
    for await (const { index, commits } of everyItem((cursor) => probe.client.listJournal({ after, cursor }))) {
      next = index + 1;
      const range = commits.find((some) => some.stream === stream && some.to === version);
      if (range?.hash === hash) return { index, detail: `Entry ${index} has the commit.` };
      if (range) throw new CheckFailed(`Entry ${index} gives the commit another hash than its receipt does.`, 'log');
    }
    return false;
  });
}

async function inView({ client }: Probe, id: string): Promise<PlayerName> {
  return (await client.getViewRow({ view: playerNames.name, id })).row as PlayerName;
}

export async function checkViews(probe: Probe, index: number, { id, name }: { id: string; name: string }) {
  let behind: string[] = [];
  const missing = () => `These did not reach entry ${index} in time: ${behind.join(', ')}.`;
  await probe.waitFor('subscriber', missing, async () => {
    behind = subscriptionsIn(await probe.client.getStatus()).flatMap((each) => (each.entries > index ? [] : each.name));
    return behind.length === 0;
  });
  const row = await inView(probe, id).catch(onRefusal('not_found', () => null));
  if (row?.name !== name) throw new CheckFailed(`The view ${playerNames.name} lacks the player.`, 'subscriber');
  return { detail: `Every view has reached that entry, and ${playerNames.name} has the player.` };
}

export async function checkSignatures({ client, commands }: Probe, earlier: string, index: number) {
  const { keys } = await client.getKeys();
  // With no key, every note would pass.
  if (keys.length === 0) throw new CheckFailed('The house lists no key.');
  for (const { request, receipt, note } of commands) {
    if (!note) throw new CheckFailed('The answer came without a signed receipt.', request);
    const { faults, receipts } = openNotes({ keys, checkpoints: [], receipts: [note] });
    if (faults[0]) throw new CheckFailed(`A receipt cannot be trusted. ${faults[0].message}`, request);
    if (!isDeepStrictEqual(receipts[0]?.pins[0], receipt))
      throw new CheckFailed('The signed receipt is for another commit than the answer is.', request);
  }
  const present = await client.getCheckpoint();
  if (parseCheckpoint(present).entries <= index) throw new CheckFailed(`The checkpoint ends before entry ${index}.`);
  const fault = await checkpointFault(client, { kept: earlier, present, keys });
  if (fault) throw new CheckFailed(fault, 'api');
  return { detail: `The house's key signed ${counted(commands.length, 'receipt')}, and a checkpoint with that entry.` };
}

export async function checkExport({ client, commands }: Probe, id: string) {
  // This reveals the seed, without which the draw would be taken as recorded.
  await client.rotateSeed({ id });
  const file: Buffer[] = [];
  for await (const text of exportText(client, { player: id })) file.push(Buffer.from(text));
  const { faults, commits, draws, unchecked } = await verify(() => file, {
    receipts: commands.map(({ receipt }) => receipt),
  });
  const [fault] = faults;
  if (fault) throw new CheckFailed(`${faultPlace(fault.stream, fault.version)}: ${fault.message}`, 'log');
  const [game] = Object.keys(unchecked);
  const aside = game ? ` The outcome of ${game} was not checked, which takes its module.` : '';
  return { detail: `${counted(commits, 'commit')} verified, and ${counted(draws.proved, 'draw')} proved.${aside}` };
}

/** A leaderboard leaves out whoever this view has as removed. */
export async function checkGone(probe: Probe, id: string) {
  const missing = () => 'The views did not hear of the removal in time, so a leaderboard may still show the player.';
  await probe.waitFor('subscriber', missing, async () => (await inView(probe, id)).removed);
  return { detail: 'The views have the removal, so no leaderboard shows the player.' };
}
