/** The OpenAPI document's examples. They are played out on the real rules, so they cannot drift from them. */

import { type BookCommand, decideBook } from '../../domain/booth/prize-book/decide.ts';
import { bookAggregate } from '../../domain/booth/prize-book/state.ts';
import { prizeTotals } from '../../domain/booth/prize-book/totals.ts';
import { prizeFor } from '../../domain/booth/scoring.ts';
import { type Aggregate, applyCommit } from '../../domain/core/aggregate.ts';
import { COMMIT_FORMAT, type Commit, hashOf, receiptOf } from '../../domain/core/commit.ts';
import { seededDraws } from '../../domain/core/draws.ts';
import { sha256Hex } from '../../domain/core/hash.ts';
import { oddsOf } from '../../domain/games/odds-sheet.ts';
import type { SlotDefinition } from '../../domain/games/slot/definition.ts';
import { slotOdds } from '../../domain/games/slot/odds/sheet.ts';
import type { PlayerCommand } from '../../domain/player/commands.ts';
import { decide } from '../../domain/player/decide.ts';
import type { EventOf, PlayerEvent } from '../../domain/player/events.ts';
import { playAgain } from '../../domain/player/spins.ts';
import { type Player, playerAggregate } from '../../domain/player/state.ts';
import { type Decision, Refusal } from '../../domain/refusals.ts';
import { publishRules } from '../../domain/rules/decide.ts';
import { houseTimeZone, prizeName, REVISION_0 } from '../../domain/rules/document.ts';
import { rulesAggregate } from '../../domain/rules/state.ts';
import { publishSlot } from '../../domain/slots/decide.ts';
import { slotAggregate } from '../../domain/slots/state.ts';
import {
  accountPlayerId,
  type PlayerKind,
  PRIZES_STREAM,
  playerStream,
  RULES_STREAM,
  slotStream,
  walkInPlayerId,
} from '../../domain/streams.ts';
import {
  bookChangedAnswer,
  limitsAnswer,
  playedAnswer,
  publishedAnswer,
  reportAnswer,
  turnAnswer,
} from '../answers/from-state.ts';
import type { Answer, RouteName } from '../routes.ts';
import { journalExamples } from './journal-examples.ts';

export interface Example<Name extends RouteName = RouteName> {
  body?: object;
  answer: Answer<Name>;
}

const at = '2026-12-25T18:30:00.000Z';
const revision = REVISION_0;
const { rules } = revision;
const seed = (n: number) => sha256Hex(`example seed ${n}`);
const sealed = (n: number) => ({ hash: sha256Hex(seed(n)), source: sha256Hex(`example source ${n}`).slice(0, 24) });

function exampleStream<State, Event>(stream: string, aggregate: Aggregate<State, Event>) {
  let state = aggregate.initialState;
  const commits: Commit<Event>[] = [];
  return (decideOn: (state: State) => Decision<Event>) => {
    const events = decideOn(state);
    if (events instanceof Refusal) throw new Error(`An example was refused: ${events.detail}`);
    const [version, prev] = [commits.length + 1, commits.at(-1)?.hash ?? null];
    const content = {
      format: COMMIT_FORMAT,
      stream,
      version,
      at,
      actor: 'ann',
      key: null,
      events,
      prev,
    } as const;
    const commit = { ...content, hash: hashOf(content) };
    commits.push(commit);
    state = applyCommit(aggregate, state, commit);
    return { commit, state };
  };
}

function examplePlayer(id: string, name: string, kind: PlayerKind) {
  const append = exampleStream(playerStream(id), playerAggregate);
  const commits: Commit<PlayerEvent>[] = [];
  const run = (command: PlayerCommand) => {
    const { commit, state } = append((player) => decide(command, player));
    commits.push(commit);
    const results = commit.events.filter((event) => event.type === 'Spun').map((spun) => playAgain(spun, rules));
    const spins = results.length > 0 ? { rules, results } : undefined;
    return { commit, state: state as Player, answer: playedAnswer(id, commit, state as Player, spins) };
  };
  const added = run({
    type: 'AddPlayer',
    name,
    kind,
    revision,
    seed: sealed(0),
    nextSeed: sealed(1),
    clientSeed: 'house',
  });
  return { run, added, commits };
}

function playerExamples() {
  const id = accountPlayerId('ann');
  const { run, added, commits } = examplePlayer(id, 'Ann', 'account');
  const bo = examplePlayer(walkInPlayerId('ann', 'example'), 'Bo', 'walk-in');
  const show = <Body extends object>(body: Body, command: (body: Body) => PlayerCommand) => ({
    body,
    answer: run(command(body)).answer,
  });
  const reveal = (n: number) => ({ revealedServerSeed: seed(n), freshSeed: sealed(n + 2) });
  const draws = seededDraws(seed(1), 'lucky');

  const played = {
    rotateSeed: show({ clientSeed: 'lucky' }, (body) => ({ type: 'RotateSeed', ...reveal(0), ...body })),
    addMoney: show({ amountCents: 1000 }, (body) => ({ type: 'AddMoney', at, ...body })),
    changeBet: show({ amountCents: 250 }, (body) => ({ type: 'ChangeBet', ...body })),
    spin: show({ game: 'classic' } as const, (body) => ({ type: 'Spin', at, revision, draws, ...body })),
    cashOut: { answer: run({ type: 'CashOut' }).answer },
    grantCredit: show({ amountCents: 500, reason: 'Birthday' }, (body) => ({ type: 'GrantCredit', ...body })),
    chargeCredit: show({ amountCents: 250, reason: 'A hat' }, (body) => ({ type: 'ChargeCredit', ...body })),
    claimBonus: {
      answer: run({ type: 'ClaimBonus', at, revision: { revision: 0, rules: { ...rules, dailyBonusCents: 500 } } })
        .answer,
    },
    setLimits: show({ maxStakeCents: 500, dailyStakeCents: null, dailyLossCents: 2000 }, (body) => ({
      type: 'SetLimits',
      revision,
      ...body,
    })),
    startTurn: show({ games: 3 }, (body) => ({ type: 'StartTurn', revision, at, ...body })),
  };
  const game = () => run({ type: 'Spin', at, game: 'prize', revision, draws });
  const [, , last] = [game(), game(), game()];
  const finished = last.commit.events[1] as EventOf<'TurnFinished'>;
  const prize = prizeFor(finished.wins, rules.prize) ?? 1;
  const profile = { displayName: 'Müller, Anna (Acme)', ref: 'B-1042' };
  const atDesk = { playerId: id, name: 'Ann', profile };
  run({ type: 'StartTurn', games: 3, revision, at });
  return {
    ...played,
    getLimits: { answer: limitsAnswer(last.state, at, houseTimeZone(rules)) },
    getProfile: { answer: profile },
    setProfile: { body: profile, answer: profile },
    listOpenTurns: { answer: { items: [{ ...atDesk, games: 3, startedAt: at, startedBy: 'ann' }], nextCursor: null } },
    listOwedPrizes: {
      answer: {
        items: [{ ...atDesk, prizes: [{ prize, prizeName: prizeName(prize, rules), owed: 1, since: at }] }],
        nextCursor: null,
      },
    },
    voidTurn: show({ reason: 'Left the fair' }, (body) => ({ type: 'VoidTurn', ...body })),
    startBreak: show({ days: 7 }, (body) => ({ type: 'StartBreak', at, ...body })),
    changeSuspension: show({ suspended: true, reason: 'Shared account' }, (body) => ({
      type: 'ChangeSuspension',
      ...body,
    })),
    eraseProfile: { answer: run({ type: 'EraseProfile' }).answer },
    redeemPrize: show({ prize }, (body) => ({ type: 'RedeemPrize', ...body })),
    correctClock: show({ reason: 'The laptop was a year ahead' }, (body) => ({
      type: 'CorrectClock',
      at: '2027-12-25T18:29:00.000Z',
      now: at,
      ...body,
    })),
    removePlayer: { answer: run({ type: 'RemovePlayer', ...reveal(1) }).answer },
    enrol: { body: { name: 'Ann' }, answer: added.answer },
    addWalkIn: { body: { name: 'Bo' }, answer: bo.added.answer },
    getMe: { answer: { subject: 'ann', roles: [], playerId: id } },
    listPlayers: { answer: { items: [{ id, name: 'Ann', kind: added.state.kind, profile }], nextCursor: null } },
    getPlayer: { answer: last.answer.player },
    getReport: { answer: reportAnswer(id, last.state, [{ prize, name: prizeName(prize, rules), count: 1 }]) },
    listTurns: { answer: { items: [turnAnswer(last.commit, finished, rules)], nextCursor: null } },
    listStreams: { answer: { items: [{ stream: playerStream(id) }], nextCursor: null } },
    ...journalExamples(commits, 'Ann'),
    listCommits: { answer: { items: [added.commit], nextCursor: null } },
  };
}

function slotExamples() {
  const definition: SlotDefinition = {
    name: 'Three Bells',
    rows: 1,
    symbols: [
      { id: 'B', picture: 'bell' },
      { id: 'C', picture: 'cherry' },
    ],
    reels: [
      ['B', 'C', 'C'],
      ['B', 'C', 'C'],
      ['B', 'C', 'C'],
    ],
    lines: [[0, 0, 0]],
    costCoins: 1,
    coinCents: [10, 50],
    pays: { B: { 3: 10 }, C: { 3: 2 } },
  };
  const id = 'three-bells';
  const body = { revision: 0, open: true, definition };
  const odds = slotOdds(definition, { effort: 0.02 });
  const { commit } = exampleStream(slotStream(id), slotAggregate)((current) => publishSlot(body, current));
  const slot = { id, ...body, revision: 1, odds };
  const summary = { id, revision: 1, name: definition.name, open: true, rtpPercent: odds.rtpPercent };
  return {
    listSlots: { answer: { items: [summary], nextCursor: null } },
    getSlot: { answer: slot },
    previewSlot: { body: { definition }, answer: { odds, missingAssets: [] } },
    publishSlot: { body, answer: { ...slot, missingAssets: [], events: commit.events, receipt: receiptOf(commit) } },
  };
}

export function examples(): { [Name in RouteName]: Example<Name> } {
  const append = exampleStream(PRIZES_STREAM, bookAggregate);
  const book = (command: BookCommand) => append((state) => decideBook(command, state));
  const restocked = book({ type: 'Restock', prize: 3, quantity: 50, revision: 0 });
  const reset = book({ type: 'Reset', revision: 0 });

  const fairer = { ...rules, bandit: { open: true, pairPays: 0, triplePays: 6 } };
  const published = exampleStream(RULES_STREAM, rulesAggregate)((current) => publishRules(0, fairer, current));
  return {
    ...playerExamples(),
    ...slotExamples(),
    getPrizeTotals: { answer: prizeTotals(restocked.state, rules) },
    restock: { body: { prize: 3, quantity: 50 }, answer: bookChangedAnswer(restocked.commit, restocked.state, rules) },
    resetPrizeTotals: { answer: bookChangedAnswer(reset.commit, reset.state, rules) },
    getGames: { answer: { ...revision, odds: oddsOf(rules) } },
    previewRules: {
      body: { rules: fairer, games: 10, visitors: 2000 },
      answer: { odds: oddsOf(fairer, { games: 10, visitors: 2000 }), warnings: [] },
    },
    publishRules: {
      body: { revision: 0, rules: fairer },
      answer: publishedAnswer(published.commit, published.state, rules, oddsOf(fairer)),
    },
    reconcile: { body: {}, answer: { repaired: 0, journaled: 0, conflicts: [], nextCursor: null } },
    rebuild: {
      body: { check: true },
      answer: { streams: 3, commits: 15, wrongSnapshots: [], faults: [], nextCursor: null },
    },
    getHealth: { answer: { status: 'ok' } },
    getOpenApi: { answer: { openapi: '3.1.0' } },
  };
}
