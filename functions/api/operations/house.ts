/** Prize totals, rules and reconciling. */
import * as z from 'zod';
import { bookChangedView, publishedView } from '../../../api/views.ts';
import { Refusal } from '../../../domain/decision.ts';
import { oddsOf } from '../../../domain/odds/odds.ts';
import { type BookCommand, prizeTotals } from '../../../domain/prize-book.ts';
import { reconcileStep } from '../../house/reconcile.ts';
import { place, readCursor, sortKey, writeCursor } from '../cursor.ts';
import { answerFrom, type Call, type Operations } from './operation.ts';

const Progress = z.union([
  z.strictObject({ phase: z.literal('names'), after: sortKey.nullable() }),
  z.strictObject({ phase: z.enum(['players', 'bookings']), after: place.nullable() }),
]);

async function changeBook({ house, request }: Call, commandUnder: (rules: number) => BookCommand) {
  const change = request();
  const { revision } = await house.rules.readNewest();
  return answerFrom(house.bookkeeper.send(change, commandUnder(revision)), async (commit, book) => {
    const [event] = commit.events;
    const { rules } = await house.rules.named(event && 'rules' in event ? event.rules : revision);
    return bookChangedView(commit, book, rules);
  });
}

export const houseOperations = {
  async getPrizeTotals(_, { house }) {
    const [book, { rules }] = await Promise.all([house.bookkeeper.read(), house.rules.inForce()]);
    return prizeTotals(book, rules);
  },
  resetPrizeTotals: (_, call) => changeBook(call, (rules) => ({ type: 'Reset', rules })),
  restock: ({ prize, quantity }, call) => changeBook(call, (rules) => ({ type: 'Restock', prize, quantity, rules })),

  async getGames({ revision: number, games, visitors }, { house }) {
    const revision = await (number === undefined ? house.rules.readNewest() : house.rules.find(number));
    if (!revision) return new Refusal('not_found', `Revision ${number} of the rules has not been published.`);
    return { ...revision, odds: oddsOf(revision.rules, { games, visitors }) };
  },
  previewRules: async ({ rules, games, visitors }) => ({ odds: oddsOf(rules, { games, visitors }) }),
  publishRules: ({ revision, rules }, { house, request }) =>
    answerFrom(house.rules.publish(revision, rules, request()), publishedView),

  async reconcile({ cursor }, { house }) {
    const { next, ...step } = await reconcileStep(house, readCursor('reconciliation', Progress, cursor) ?? undefined);
    return { ...step, nextCursor: writeCursor('reconciliation', next) };
  },
} satisfies Partial<Operations>;
