import * as z from 'zod';
import { count } from '../../domain/core/fields.ts';

import { digits, paging, type Route } from './route.ts';

const day = z.iso.date({ error: 'must be a day such as 2026-12-25' });
const filters = { type: z.string().max(1024).optional(), actor: z.string().max(256).optional() };

export const journalRoutes = {
  getFeed: {
    method: 'GET',
    path: '/feed',
    summary: "The whole house's commits, each once and each stream's in order; may trail play by a few seconds",
    access: ['auditor', 'service'],
    input: z.strictObject({
      start: z.literal('now', { error: 'must be now' }).optional(),
      after: digits(count).optional(),
      ...filters,
      ...paging,
    }),
    answer: 'Feed',
    refusals: ['cursor_invalid'],
  },
  listJournal: {
    method: 'GET',
    path: '/journal',
    summary: "The journal's entries, which give the feed its order",
    access: ['auditor'],
    input: z.strictObject({ after: digits(count).optional(), ...paging }),
    answer: 'JournalPage',
  },
  getDailyTotals: {
    method: 'GET',
    path: '/daily-totals',
    summary: 'Players added, turns, spins, stakes, wins and prizes, for each day',
    access: ['attendant', 'auditor'],
    input: z.strictObject({ from: day.optional(), to: day.optional() }),
    answer: 'DailyTotals',
  },
  getLeaderboard: {
    method: 'GET',
    path: '/leaderboards/{board}',
    summary: 'The best 100 players, of all time or of one day',
    access: ['account', 'service'],
    input: z.strictObject({ day: day.optional() }),
    answer: 'Leaderboard',
    refusals: ['not_found'],
  },
  listStaffActions: {
    method: 'GET',
    path: '/staff-actions',
    summary: 'Grants, hand-overs, removals, restocks, resets and publications, newest first',
    access: ['auditor'],
    input: z.strictObject({ ...filters, ...paging }),
    answer: 'StaffActionPage',
  },
  listErasures: {
    method: 'GET',
    path: '/erasures',
    summary: 'The players whose profile was erased, newest first; may trail by a few seconds',
    access: ['attendant', 'auditor'],
    input: z.strictObject(paging),
    answer: 'ErasurePage',
  },
  listViewRows: {
    method: 'GET',
    path: '/views/{view}/rows',
    summary: "Any view's rows, as they are stored",
    access: ['auditor', 'viewReader'],
    input: z.strictObject(paging),
    answer: 'ViewRowPage',
    refusals: ['not_found'],
  },
  getViewRow: {
    method: 'GET',
    path: '/views/{view}/rows/{id}',
    endsInAnyPath: true,
    summary: 'One row of a view; may trail play by a few seconds',
    access: ['auditor', 'viewReader'],
    answer: 'ViewRow',
    refusals: ['not_found'],
  },
  rebuildView: {
    method: 'POST',
    path: '/views/{view}/rebuilds',
    summary: 'One step of folding a view again from the start of the journal',
    access: ['manager'],
    input: z.strictObject({ generation: count }),
    answer: 'ViewRebuilt',
    refusals: ['not_found'],
  },
  getStatus: {
    method: 'GET',
    path: '/status',
    summary: 'How far the journal, the prize book and each view have got',
    access: ['attendant', 'auditor'],
    answer: 'Status',
  },
} as const satisfies Record<string, Route>;
