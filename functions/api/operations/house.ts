/** Prize totals and rules. */

import { LRUCache } from 'lru-cache';
import * as z from 'zod';
import { bookChangedAnswer, offerAnswer, publishedAnswer } from '../../../api/answers/from-state.ts';
import { invalidRequest } from '../../../api/problems.ts';
import type { BookCommand } from '../../../domain/booth/prize-book/decide.ts';
import type { PrizeBook } from '../../../domain/booth/prize-book/state.ts';
import { prizeTotals } from '../../../domain/booth/prize-book/totals.ts';
import { prizeNameWarnings } from '../../../domain/booth/prize-names.ts';
import type { Summary } from '../../../domain/games/distribution.ts';
import type { OddsQuestion } from '../../../domain/games/game.ts';
import { type Odds, oddsOf } from '../../../domain/games/odds-sheet.ts';
import { Refusal } from '../../../domain/refusals.ts';
import type { Rules } from '../../../domain/rules/document.ts';
import { NewRules } from '../../../domain/rules/new-rules.ts';
import { droppedGameWarnings, refuseStudioSections } from '../../../domain/rules/studio-sections.ts';
import { actionsByKind, idsOfKind } from '../../../domain/views/actions-by-kind.ts';
import type { House } from '../../house/house.ts';
import { Rejection } from '../http.ts';
import { parse } from '../middleware/parse-request.ts';
import { answerFrom, type Call, type Operations } from './operation.ts';

const WithNewRules = z.object({ rules: NewRules });

/** Throws if the rules may not follow those in force. */
function checkNew(rules: Rules, inForce: Rules, { definition, runtime }: House): void {
  parse(WithNewRules, { rules });
  const refusal = refuseStudioSections(rules, inForce, definition, { nowMs: runtime.nowMs });
  if (refusal) throw new Rejection(invalidRequest([{ path: `rules.${refusal.field}`, message: refusal.problem }]));
}

/** Sized in rows of a distribution, of about 100 bytes each. The largest game has 3,003. */
const knownOdds = new LRUCache<string, Summary>({
  maxSize: 300_000,
  sizeCalculation: (odds) => odds.distribution.length,
});

async function oddsUnder(
  rules: Rules,
  question: OddsQuestion,
  house: House,
  { isPreview = false } = {},
): Promise<Odds> {
  return { ...oddsOf(rules, question, knownOdds), ...(await house.studioOdds.under(rules, { isPreview })) };
}

async function changeBook({ house, request }: Call, commandUnder: (revision: number) => BookCommand) {
  const change = request();
  const { revision } = await house.rules.readNewest();
  return answerFrom(house.bookkeeper.send(change, commandUnder(revision)), async ({ commit, state: book }) => {
    const [event] = commit.events;
    const { rules } = await house.rules.named(event && 'rules' in event ? event.rules : revision);
    return bookChangedAnswer(commit, book, rules);
  });
}

/** When write-offs cancel all restocks, the book reads just as if the house had never counted its shelf. */
async function isWrittenOff({ version, restocked }: PrizeBook, { projections }: House): Promise<boolean> {
  if (version === 0 || restocked.reduce((sum, count) => sum + count) > 0) return false;
  const { rows } = await (await projections.views()).of(actionsByKind).page(idsOfKind('restock'), 1);
  return rows.length > 0;
}

export const houseOperations = {
  async getPrizeTotals(_, { house }) {
    const [book, { rules }] = await Promise.all([house.bookkeeper.read(), house.rules.inForce()]);
    return { ...prizeTotals(book, rules), ...((await isWrittenOff(book, house)) && { writtenOff: true as const }) };
  },
  resetPrizeTotals: (_, call) => changeBook(call, (revision) => ({ type: 'Reset', revision })),
  restock: ({ prize, quantity }, call) =>
    changeBook(call, (revision) => ({ type: 'Restock', prize, quantity, revision })),

  async getGames({ revision: number, games, visitors }, { house }) {
    const revision = await (number === undefined ? house.rules.readNewest() : house.rules.find(number));
    if (!revision) return new Refusal('not_found', `Revision ${number} of the rules has not been published.`);
    return {
      ...revision,
      odds: await oddsUnder(revision.rules, { games, visitors }, house),
      ...offerAnswer(house.definition),
    };
  },
  async previewRules({ rules, games, visitors }, { house }) {
    const [inForce, book] = await Promise.all([house.rules.readNewest(), house.bookkeeper.read()]);
    checkNew(rules, inForce.rules, house);
    return {
      odds: await oddsUnder(rules, { games, visitors }, house, { isPreview: true }),
      warnings: [...prizeNameWarnings(inForce.rules, rules, book), ...droppedGameWarnings(rules, inForce.rules)],
    };
  },
  publishRules: ({ revision, rules }, { house, request }) =>
    answerFrom(
      house.rules.publish(revision, rules, request(), (inForce) => checkNew(rules, inForce, house)),
      async ({ commit, state }) => ({
        ...publishedAnswer(
          commit,
          state,
          (await house.rules.named(revision)).rules,
          await oddsUnder(state.rules, {}, house),
        ),
        ...offerAnswer(house.definition),
      }),
    ),
} satisfies Partial<Operations>;
