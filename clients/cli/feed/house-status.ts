/** Finds out whether a house is well. Anything that it fails to answer counts as a problem. */
import { setTimeout } from 'node:timers/promises';
import { ApiError } from '../../../api/client/errors.ts';
import type { Client } from '../../../api/client/methods.ts';
import type { Answer } from '../../../api/routes.ts';
import { counted } from '../../../domain/counted.ts';

type Status = Answer<'getStatus'>;

export type HouseStatus = Awaited<ReturnType<typeof readHouseStatus>>;

/** About 10,000 players. Only a house whose secret has an earlier key needs more than one. */
const MAX_ROSTER_PAGES = 40;

/** Subscriptions are an entry behind for a moment after every batch. That is a problem only if it lasts this long. */
const SECOND_LOOK_MS = 3000;

const MAX_LAG_MS = 60_000;

/** The lag is that of the newest entry, so in an idle house it says nothing about the present after a while. */
const LAG_COUNTS_FOR_MS = 15 * 60_000;

export async function readHouseStatus(client: Client) {
  const problems: string[] = [];
  const orProblem = <Value>(what: string, read: Promise<Value>) =>
    read.catch((error: unknown) => {
      // A 5xx is a problem to report. A refusal, or no answer at all, ends the command.
      if (!(error instanceof ApiError && error.outcomeUnknown)) throw error;
      problems.push(`${what} ${error.message}`);
      return null;
    });

  const [health, journal] = await Promise.all([
    orProblem('The health check fails.', client.getHealth()),
    orProblem('The journal cannot be read.', checkJournal(client)),
  ]);
  const totals = await orProblem("Today's figures cannot be read.", client.getDailyTotals());
  // Without its secret, a house has failed the health check already.
  const onEarlierKeys = health && (await orProblem('The house secret cannot be read.', countOnEarlierKeys(client)));
  problems.push(...(journal?.problems ?? []));
  return {
    ok: problems.length === 0,
    problems,
    healthy: health !== null,
    progress: journal?.status ?? null,
    today: totals?.days[0] ? { ...totals.days[0], timeZone: totals.timeZone } : null,
    onEarlierKeys,
  };
}

/** The players who hold a seed from an earlier key of the house secret. In a large house, not all are looked at. */
async function countOnEarlierKeys(client: Client) {
  let [players, cursor] = [0, undefined as string | undefined];
  for (let pages = 0; pages < MAX_ROSTER_PAGES; pages++) {
    const { items, nextCursor } = await client.listPlayers({ earlierKey: true, limit: 1000, cursor });
    players += items.length;
    if (!nextCursor) return { players, isComplete: true };
    cursor = nextCursor;
  }
  return { players, isComplete: false };
}

export function subscriptionsIn({ prizeBook, views }: Status) {
  return [{ name: 'prize book', ...prizeBook }, ...views];
}

async function checkJournal(client: Client): Promise<{ status: Status; problems: string[] }> {
  let status = await client.getStatus();
  const { entries: entriesAtFirst } = status.journal;
  const hasPlayers = entriesAtFirst > 0 || (await client.listPlayers({ limit: 1 })).items.length > 0;

  function problemsIn(seen: Status): string[] {
    if (seen.journal.entries === 0 && hasPlayers)
      return ['The house has players, but its journal is empty. Run "reel-ledger reconcile".'];
    return subscriptionsIn(seen)
      .filter(({ entries }) => entries < entriesAtFirst)
      .map(
        ({ name, behind }) =>
          `${name} is ${counted(behind, 'entry', 'entries')} behind the journal. If it fails, "reel-ledger reconcile" says why.`,
      );
  }
  if (problemsIn(status).length > 0) {
    await setTimeout(SECOND_LOOK_MS);
    status = await client.getStatus();
  }

  const problems = [...problemsIn(status), ...(status.problems ?? [])];
  const { lagMs, at } = status.journal;
  if (lagMs !== null && lagMs > MAX_LAG_MS && Date.now() - Date.parse(at ?? '') < LAG_COUNTS_FOR_MS)
    problems.push(`The newest commits took ${Math.round(lagMs / 1000)} s to reach the journal.`);
  return { status, problems };
}
