/** One row for each player who has started a turn: whether it is still open, and the prizes that they are owed. */

import type { Commit } from '../core/commit.ts';
import type { AnyEvent } from '../events.ts';
import { playerIdOf } from '../streams.ts';
import type { View } from '../views/view.ts';

/** Wins in a row of one prize under one revision of the rules, which says what it was called. */
export interface OwedPrizes {
  prize: number;
  rules: number;
  owed: number;
  /** When the first of them was won. */
  since: string;
}

export interface DeskRow {
  turn: { games: number; startedAt: string; startedBy: string } | null;
  /** In the order of winning. A hand-over settles the oldest. */
  owed: OwedPrizes[];
}

const TYPES: AnyEvent['type'][] = ['TurnStarted', 'TurnFinished', 'TurnVoided', 'PrizeRedeemed', 'PlayerRemoved'];

export const desk: View<DeskRow> = {
  name: 'desk',
  version: 1,
  initialRow: { turn: null, owed: [] },
  rowsOf: ({ stream, events }) =>
    events.some(({ type }) => TYPES.includes(type)) ? [playerIdOf(stream) ?? stream] : [],
  evolve: (row, commit) => commit.events.reduce((before, event) => add(before, event, commit), row),
};

function add(row: DeskRow, event: AnyEvent, { at, actor, events: [first] }: Commit<AnyEvent>): DeskRow {
  const counting = (index: number, change: number) =>
    row.owed
      .map((some, at) => (at === index ? { ...some, owed: some.owed + change } : some))
      .filter(({ owed }) => owed > 0);
  switch (event.type) {
    case 'TurnStarted':
      return { ...row, turn: { games: event.games, startedAt: at, startedBy: actor } };
    case 'TurnFinished':
    case 'TurnVoided':
    case 'PlayerRemoved':
      return row.turn ? { ...row, turn: null } : row;
    case 'PrizeAwarded': {
      const [{ prize }, rules] = [event, first?.type === 'Spun' ? first.rules : 0];
      const alike = row.owed.findIndex((some) => some.prize === prize && some.rules === rules);
      return { ...row, owed: alike < 0 ? [...row.owed, { prize, rules, owed: 1, since: at }] : counting(alike, 1) };
    }
    case 'PrizeRedeemed': {
      const oldest = row.owed.findIndex(({ prize }) => prize === event.prize);
      return { ...row, owed: counting(oldest, -1) };
    }
    default:
      return row;
  }
}
