/** `reel-ledger/domain`: what an auditor needs to fold and verify. Whatever is exported here is promised for good. */
export type { Fault } from './audit/faults.ts';
export { type ExportFile, UnreadableExport } from './audit/lines.ts';
export { type Verdict, type VerifyOptions, verify } from './audit/verify.ts';
export { type Commit, fold, hashOf, type Receipt, type Reducer } from './commit.ts';
export { seededDraw } from './draws.ts';
export type { PlayerEvent } from './player/events.ts';
export { type Player, playerReducer } from './player/state.ts';
export { type BookEvent, bookReducer, type PrizeBook, prizeTotals } from './prize-book.ts';
export { type Revision, type Rules, type RulesPublished, rulesReducer } from './rules.ts';
