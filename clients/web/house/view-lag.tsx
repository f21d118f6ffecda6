/** Tells when views trail the journal by more than a moment, as they do while they are folded again. */
import { useRef } from 'preact/hooks';
import type { CallOptions } from '../../../api/client/methods.ts';
import { useHouse } from './house.ts';

/** Ordinary play leaves a view one or two entries behind. */
const MOST_ENTRIES_BEHIND = 8;

/** Null if no view is far behind. Staff are told the share of the journal that the slowest has counted. */
type Lag = { percentDone?: number } | null;

/** Gives a read of these views' lag. Make it before reading the views, so that they are at least as new as it says. */
export function useLagOf(
  names: string[],
  onProblems?: (sentences: string[]) => void,
): (call: CallOptions) => Promise<Lag> {
  const { client, may } = useHouse();
  // A view that has not reached where the journal stood at the last read is stuck, however short the gap.
  const entriesBefore = useRef(1);
  return async (call) => {
    if (!may('attendant') && !may('auditor')) return null;
    const { journal, views, problems = [] } = await client.getStatus({}, call);
    onProblems?.(problems);
    const least = Math.min(...views.filter(({ name }) => names.includes(name)).map(({ entries }) => entries));
    const expected = Math.max(journal.entries - MOST_ENTRIES_BEHIND, Math.min(entriesBefore.current, journal.entries));
    entriesBefore.current = Math.max(journal.entries, 1);
    return least < expected ? { percentDone: Math.floor((100 * least) / journal.entries) } : null;
  };
}

export function LagNotice({ lag }: { lag: Lag | undefined }) {
  return (
    <div class="outcome" role="status">
      {lag && (
        <p class="warning">
          What you see is incomplete. The house is still adding up its history
          {lag.percentDone === undefined ? '.' : `, and has counted ${lag.percentDone}% of it.`}
        </p>
      )}
    </div>
  );
}
