/** What publishing rules and publishing a slot have in common: each names the revision that it replaces. */
import type { Client } from '../../../api/client/methods.ts';
import { Failure, onRefusal } from '../failure.ts';

/** 0 if there is none. From the stream, because a list may be a few seconds behind another manager's change. */
export async function newestRevision(client: Client, stream: string): Promise<number> {
  const page = await client.listCommits({ stream, order: 'desc', limit: 1 }).catch(onRefusal('not_found', () => null));
  return page?.items[0]?.version ?? 0;
}

export function adviseReplaces(revision: string) {
  return onRefusal('rules_changed', ({ message }) => {
    throw new Failure(`${message} To publish this file all the same, name ${revision} with --replaces.`);
  });
}
