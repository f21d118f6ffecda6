/** The few staff actions that pages ask about every few seconds, under ids that find them without reading the others. */
import { type StaffAction, staffActions } from './staff-actions.ts';
import type { View } from './view.ts';

type Kind = 'erasure' | 'restock' | `substitution/${string}`;

/** An id is the kind, and then the action's id in `staffActions`, which sorts by time. */
export const actionsByKind: View<StaffAction | null> = {
  ...staffActions,
  name: 'actions-by-kind',
  version: 1,
  rowsOf(commit, context) {
    const [event] = commit.events;
    const under = (kind: Kind) => staffActions.rowsOf(commit, context).map((id) => `${kind}/${id}`);
    if (event?.type === 'ProfileErased') return under('erasure');
    if (event?.type === 'PrizesRestocked') return under('restock');
    return event?.type === 'PrizeRedeemed' && event.instead ? under(`substitution/${commit.stream}`) : [];
  },
};

export const idsOfKind = (kind: Kind) => ({ first: `${kind}/`, last: `${kind}/~` });
