/**
 * Folds every view again from the feed, and compares it with the rows that the house stores. It runs in the client,
 * because a fold of a whole view does not fit in a cursor, and a check must store nothing.
 */

import { type Commit, hashOf } from '../../domain/core/commit.ts';
import { canonicalJson } from '../../domain/core/hash.ts';
import { foldRow } from '../../domain/core/view.ts';
import type { AnyEvent } from '../../domain/events.ts';
import { DEFAULT_HOUSE } from '../../domain/house.ts';
import type { View } from '../../domain/views/view.ts';
import type { Status } from '../answers/journal-shapes.ts';
import { everyItem } from './client.ts';
import type { Client } from './methods.ts';

interface CheckedView {
  name: string;
  generation: number;
  /** The ids of the rows that are wrong, missing, or should not be there. Null if the view's code is not at hand. */
  wrongRows: string[] | null;
  /** Where and why the view's code threw, if it did. Its rows are then not compared. */
  failure?: string | undefined;
}

interface Comparison {
  view: View;
  status: Status['views'][number];
  stored: Map<string, { entries: number; value?: unknown }>;
  /** Every row, through all the commits so far. */
  folded: Map<string, unknown>;
  /** Every row, through just the entries that the stored one should have. */
  expected: Map<string, unknown>;
  failure?: string;
}

/** Play may go on meanwhile: each row is compared with the fold of just the entries that it had when it was read. */
export async function checkViews(
  client: Client,
  known = DEFAULT_HOUSE.views,
  onProgress?: (commits: number) => void,
): Promise<CheckedView[]> {
  const { views } = await client.getStatus();
  const comparisons = new Map<string, Comparison>();
  let end = 0;
  for (const status of views) {
    const view = known.find(({ name, version }) => name === status.name && version === status.version);
    if (!view) continue;
    const stored: Comparison['stored'] = new Map();
    end = Math.max(end, status.entries);
    for await (const row of everyItem((cursor) => client.listViewRows({ view: view.name, cursor, limit: 1000 }))) {
      stored.set(row.id, row);
      end = Math.max(end, row.entries);
    }
    comparisons.set(view.name, { view, status, stored, folded: new Map(), expected: new Map() });
  }

  let commits = 0;
  for await (const [index, commit] of journaledCommits(client, end)) {
    // The views pass over a damaged commit too.
    for (const comparison of commit.hash === hashOf(commit) ? comparisons.values() : []) {
      try {
        if (!comparison.failure) fold(comparison, index, commit);
      } catch (error) {
        comparison.failure = `at version ${commit.version} of ${commit.stream}: ${error}`;
      }
    }
    onProgress?.(++commits);
  }
  return views.map(({ name, generation }) => {
    const comparison = comparisons.get(name);
    if (comparison?.failure) return { name, generation, wrongRows: [], failure: comparison.failure };
    return { name, generation, wrongRows: comparison ? wrongRowsIn(comparison) : null };
  });
}

function fold({ view, status, stored, folded, expected }: Comparison, index: number, commit: Commit<AnyEvent>): void {
  const context = { timeZone: status.timeZone };
  for (const touched of new Set(view.rowsOf(commit, context))) {
    for (const [id, row] of foldRow(view, [touched, folded.get(touched)], commit, context)) {
      folded.set(id, row);
      if (index < Math.max(status.entries, stored.get(id)?.entries ?? 0)) expected.set(id, row);
    }
  }
}

function wrongRowsIn({ view, stored, expected }: Comparison): string[] {
  const asText = (row: unknown) => canonicalJson([row ?? view.initialRow]);
  const ids = new Set([...stored.keys(), ...expected.keys()]);
  return [...ids].filter((id) => asText(expected.get(id)) !== asText(stored.get(id)?.value));
}

/** The commits of the first `end` entries, each with its entry's index. */
async function* journaledCommits(client: Client, end: number): AsyncGenerator<[number, Commit<AnyEvent>]> {
  const feed = everyItem(async (cursor) => {
    const page = await client.getFeed({ cursor, limit: 1000 });
    return { items: page.items, nextCursor: page.hasMore ? page.cursor : null };
  });
  let next = await feed.next();
  for await (const { index, commits } of everyItem((cursor) => client.listJournal({ cursor }))) {
    if (index >= end) return;
    for (const { stream, to } of commits) {
      for (; !next.done && next.value.stream === stream && next.value.version <= to; next = await feed.next()) {
        yield [index, next.value];
      }
    }
  }
}

/** Has the house fold a view again from the start of the journal, and waits until it has. */
export async function rebuildView(
  client: Client,
  { name, generation }: Pick<CheckedView, 'name' | 'generation'>,
): Promise<void> {
  for (let isCaughtUp = false; !isCaughtUp; ) ({ isCaughtUp } = await client.rebuildView({ view: name, generation }));
}
