/** Builds the API's answers from state and commits. Pure, so that a replay gives the very same answer. */

import { countOf } from '../../domain/booth/counts.ts';
import type { BookEvent } from '../../domain/booth/prize-book/events.ts';
import type { PrizeBook } from '../../domain/booth/prize-book/state.ts';
import { prizeTotals } from '../../domain/booth/prize-book/totals.ts';
import { prizeNameWarnings } from '../../domain/booth/prize-names.ts';
import { namedPrizes, type PrizesWon } from '../../domain/booth/prizes-won.ts';
import { PRIZES, prizeFor } from '../../domain/booth/scoring.ts';
import { type Commit, receiptOf } from '../../domain/core/commit.ts';
import type { Odds } from '../../domain/games/odds-sheet.ts';
import { fullDetail, type ShownRound } from '../../domain/games/shown.ts';
import type { HouseDefinition } from '../../domain/house.ts';
import { breakUntil } from '../../domain/player/breaks.ts';
import type { EventOf, PlayerEvent } from '../../domain/player/events.ts';
import { askedFor, byLimit, countsAt, limitAt } from '../../domain/player/limits.ts';
import type { SpinsPlayed } from '../../domain/player/spins.ts';
import { isForMoney } from '../../domain/player/spun.ts';
import type { Player } from '../../domain/player/state.ts';
import { NO_SPINS } from '../../domain/player/totals.ts';
import { prizeName, type Revision, type Rules } from '../../domain/rules/document.ts';
import type { RulesPublished } from '../../domain/rules/events.ts';
import { playerStream } from '../../domain/streams.ts';
import type {
  BookChanged,
  FinishedTurn,
  Games,
  LimitsAnswer,
  Played,
  PlayerAnswer,
  PlayerReport,
  Published,
} from './shapes.ts';

export function playerAnswer(id: string, player: Player): PlayerAnswer {
  const { name, kind, version, removed, walletCents, machineCents, betCents, turn, clientSeed, nonce } = player;
  return {
    id,
    stream: playerStream(id),
    name,
    kind,
    version,
    removed,
    walletCents,
    machineCents,
    betCents,
    turn: turn && { games: turn.games, played: turn.played, points: turn.points },
    fairness: { serverSeedHash: player.seed.hash, nextServerSeedHash: player.nextSeed.hash, clientSeed, nonce },
    ...(player.lastBonusAt && { lastBonusAt: player.lastBonusAt }),
    ...(player.profileErased && { profileErased: true }),
  };
}

/** As they stand at a time, in the house's time zone. */
export function limitsAnswer(player: Player, at: string, timeZone: string): LimitsAnswer {
  const limits = byLimit((name) => limitAt(player.limits?.[name], at));
  const from = byLimit((name) => limits[name].looser?.from);
  const { stakedCents = 0, lostCents = 0 } = player.limits ? countsAt(player.limits.day, at, timeZone) : {};
  return {
    inForce: byLimit((name) => limits[name].cents),
    pending: Object.values(from).some(Boolean) ? { ...byLimit((name) => askedFor(limits[name])), from } : null,
    today: { stakedCents, lostCents },
    breakUntil: breakUntil(player, at),
    suspended: player.suspended ?? false,
  };
}

export function playedAnswer(id: string, commit: Commit<PlayerEvent>, player: Player, spins?: SpinsPlayed): Played {
  const [first] = commit.events;
  const rounds = spins && roundsOf(spins);
  const wins = rounds && { ...(first?.type === 'Spun' && isForMoney(first) && { wins: rounds[0]?.wins }), rounds };
  const award = commit.events.find((event) => event.type === 'PrizeAwarded');
  const prize = spins && award && { prizeName: prizeName(award.prize, spins.rules) };
  return { events: commit.events, ...wins, ...prize, player: playerAnswer(id, player), receipt: receiptOf(commit) };
}

function roundsOf({ results }: SpinsPlayed): ShownRound[] {
  const detail = fullDetail();
  return results.map(({ show }) => show?.(detail) ?? { wins: [] });
}

export function reportAnswer(id: string, player: Player, won: PrizesWon[]): PlayerReport {
  const { bandit, classic, prize, otherGames, awarded, redeemed } = player;
  return {
    player: playerAnswer(id, player),
    games: { bandit, classic, prize, slots: NO_SPINS, ...otherGames },
    prizes: PRIZES.map((prize) => ({ prize, awarded: countOf(awarded, prize), redeemed: countOf(redeemed, prize) })),
    prizeNames: namedPrizes(won, redeemed),
  };
}

/** `rules` are those that the turn was played under. */
export function turnAnswer(
  { version, at }: Commit<PlayerEvent>,
  turn: EventOf<'TurnFinished'>,
  rules: Rules,
): FinishedTurn {
  const { games, points, average, flips, wins } = turn;
  const prize = prizeFor(wins, rules.prize);
  return { version, at, games, points, average, flips, wins, prize, prizeName: prize ? prizeName(prize, rules) : null };
}

/** A reset answers with the counts that it cleared, and a restock with the totals after it. */
export function bookChangedAnswer(commit: Commit<BookEvent>, book: PrizeBook, rules: Rules): BookChanged {
  const [event] = commit.events;
  const shown = event?.type === 'PrizeTotalsReset' ? { ...book, awarded: event.cleared } : book;
  return { ...prizeTotals(shown, rules), events: commit.events, receipt: receiptOf(commit) };
}

export function publishedAnswer(
  commit: Commit<RulesPublished>,
  { revision, rules }: Revision,
  replaced: Rules,
  odds: Odds,
): Published {
  const warnings = prizeNameWarnings(replaced, rules);
  return { revision, rules, odds, warnings, events: commit.events, receipt: receiptOf(commit) };
}

/** How a house differs from the default one. */
export function offerAnswer({
  parts: { without = [] },
  studioGames,
}: HouseDefinition): Pick<Games, 'without' | 'studioGames'> {
  const games = [...studioGames].map(([name, { definition }]) => ({ name, stakesCents: [...definition.stakesCents] }));
  return { ...(without.length > 0 && { without: [...without] }), ...(games.length > 0 && { studioGames: games }) };
}
