/** Compares what each game paid with what its rules say it pays. It needs no revealed seed. */

import { shown } from '../audit/faults.ts';
import { UnreadableExport } from '../audit/lines.ts';
import { type Published, slotKey } from '../audit/published.ts';
import { canonicalJson } from '../core/hash.ts';
import type { Payout } from '../games/distribution.ts';
import type { AnyGame, Bet, GameSettings } from '../games/game.ts';
import { isSlotId, isStandardGame, STANDARD_GAMES } from '../games/names.ts';
import type { SlotRevision } from '../games/slot/game.ts';
import { roundPayout } from '../games/slot/odds/sheet.ts';
import { GameFault, orFault } from '../games/studio/play.ts';
import { freeze } from '../json.ts';
import { once } from '../once.ts';
import type { PlayerEvent } from '../player/events.ts';
import { isForMoney, isSlotSpun, isStudioSpun, type Spun } from '../player/spun.ts';
import { settingsOf } from '../rules/document.ts';
import { sum } from '../sum.ts';

/** An honest game falls outside its interval less than once in a hundred reports. */
export const CONFIDENCE = 0.99;

export interface GameReturn {
  /** A game's name, or `flips` for the coin flips that settle turns. */
  game: string;
  /** What `won` counts. */
  unit: 'cents' | 'points' | 'flips';
  plays: number;
  /** Cents for the money games; otherwise one a play. */
  staked: bigint;
  won: bigint;
  /** `won` over `staked`. */
  observed: number;
  /** The return by the odds, averaged over what was played by its stakes. Null for a studio's game without its module. */
  exact: number | null;
  /** If some of `exact` is simulated: half the width of its own 95% interval. `low` and `high` allow for that. */
  exactMargin?: number;
  /** The confidence interval around `observed`. Null if `exact` is. */
  low: number | null;
  high: number | null;
  /** Whether `exact` lies in the interval. */
  agrees: boolean | null;
}

/** For a slot that always pays the same, whose interval has no width. */
const ROUNDING = 1e-9;

const COIN_FLIP: Payout = { mean: 1 / 2, variance: 1 / 4, top: 1 };

/** However many kinds of bet a game has, each play earns its own kind this share of the work on the odds. */
const EFFORT_PER_PLAY = 1 / 40_000;

/** Plays that have the same odds: those under one set of settings, with one buy of a slot, or one stake and choice of a studio's game. */
interface Alike {
  settings: GameSettings;
  bet: Bet;
  plays: number;
  staked: number;
  squares: number;
  largestStake: number;
}

const SLOT: Pick<AnyGame, 'purse' | 'payout'> = {
  purse: 'wallet',
  payout: ({ definition }: SlotRevision, { buy }, effort) => roundPayout(definition, buy, effort),
};

class Tally {
  private plays = 0;
  private staked = 0n;
  private won = 0n;
  private readonly bySettings = new Map<GameSettings, Map<string, Alike>>();

  /** A `looseTop` is a top win that may be far above what a play can really reach. */
  constructor(
    private readonly unit: GameReturn['unit'],
    private readonly game: Pick<AnyGame, 'payout'> | undefined,
    private readonly looseTop = false,
  ) {}

  add(settings: GameSettings, bet: Bet, win: number): void {
    const { stake, choice, buy = '' } = bet;
    this.plays++;
    this.staked += BigInt(stake);
    this.won += BigInt(win);
    if (!this.game) return;
    const byBet = this.bySettings.get(settings) ?? new Map<string, Alike>();
    const key = choice === undefined ? buy : canonicalJson(bet);
    const alike = byBet.get(key) ?? { settings, bet, plays: 0, staked: 0, squares: 0, largestStake: 0 };
    this.bySettings.set(settings, byBet.set(key, alike));
    alike.plays++;
    alike.staked += stake;
    alike.squares += stake * stake;
    alike.largestStake = Math.max(alike.largestStake, stake);
  }

  /**
   * Bernstein's inequality. Unlike the normal curve it holds for few plays, mixed bets and rare jackpots,
   * so one lucky spin is never called a rigged machine. Chebyshev's holds too, and needs no top win.
   */
  result(game: string): GameReturn[] {
    if (this.plays === 0) return [];
    const { unit, plays, staked, won } = this;
    const observed = Number(won) / Number(staked);
    const sums = { game, unit, plays, staked, won, observed };
    const odds = this.odds();
    if (!odds) return [{ ...sums, exact: null, low: null, high: null, agrees: null }];

    const variance = odds.variance + (odds.doubt / 1.96) ** 2;
    const logOdds = Math.log(2 / (1 - CONFIDENCE));
    const skew = (odds.largestWin * logOdds) / 3;
    const bernstein = skew + Math.sqrt(skew ** 2 + 2 * logOdds * variance);
    const chebyshev = Math.sqrt(variance / (1 - CONFIDENCE));
    const margin = (this.looseTop ? Math.min(bernstein, chebyshev) : bernstein) / Number(staked);
    const exact = odds.expected / Number(staked);
    // No game returns more than its top win, though a forged history may say that it did.
    const ceiling = Math.max(observed, exact, odds.mostWinnable / Number(staked));
    const [low, high] = [Math.max(0, observed - margin), Math.min(ceiling, observed + margin)];
    const simulated = odds.doubt > 0 && { exactMargin: odds.doubt / Number(staked) };
    return [{ ...sums, exact, ...simulated, low, high, agrees: low - ROUNDING <= exact && exact <= high + ROUNDING }];
  }

  /** Of the sum of all wins. `doubt` is the margin of `expected` itself. Null if the game's code is missing or fails. */
  private odds() {
    const { game } = this;
    if (!game) return null;
    const groups = [...this.bySettings.values()].flatMap((byBet) => [...byBet.values()]);
    const odds = { expected: 0, variance: 0, largestWin: 0, mostWinnable: 0 };
    // Revisions that play alike are simulated from one seed. They have one error, which does not cancel out.
    const doubts = new Map<string, number>();
    for (const { settings, bet, plays, staked, squares, largestStake } of groups) {
      const effort = Math.min(1, Math.max(1 / groups.length, plays * EFFORT_PER_PLAY));
      const payout = orFault(() => game.payout(settings, freeze(bet), effort));
      if (payout instanceof GameFault) return null;
      const { mean, variance, top, margin = 0 } = payout;
      odds.expected += staked * mean;
      odds.variance += squares * variance;
      doubts.set(`${mean} ${margin}`, (doubts.get(`${mean} ${margin}`) ?? 0) + staked * margin);
      odds.largestWin = Math.max(odds.largestWin, largestStake * top);
      odds.mostWinnable += staked * top;
    }
    return { ...odds, doubt: Math.sqrt(sum([...doubts.values()].map((doubt) => doubt ** 2))) };
  }
}

const ANY_FLIP: GameSettings = { open: true };

export class Returns {
  private readonly games = new Map<string, Tally>();
  private readonly tallyOf = once((name: string) => {
    const game = isSlotId(name) ? SLOT : this.published.house.games.get(name);
    return new Tally(game?.purse === 'turn' ? 'points' : 'cents', game, !isStandardGame(name));
  }, this.games);
  private readonly flips = new Tally('flips', { payout: () => COIN_FLIP });

  constructor(private readonly published: Published) {
    for (const name of STANDARD_GAMES) this.tallyOf(name);
  }

  add(event: PlayerEvent): void {
    if (event.type === 'TurnFinished')
      for (const flip of event.flips) this.flips.add(ANY_FLIP, { stake: 1 }, Number(flip));
    if (event.type !== 'Spun') return;
    const [stake, won] = isForMoney(event) ? [event.stakeCents, event.winCents] : [1, event.points];
    const terms = isStudioSpun(event) ? { choice: event.choice } : { buy: isSlotSpun(event) ? event.buy : undefined };
    this.tallyOf(event.game).add(this.settingsOf(event), { stake, ...terms }, won);
  }

  /** One row for each game that was played. */
  results(): GameReturn[] {
    return [...this.games, ['flips', this.flips] as const].flatMap(([game, tally]) => tally.result(game));
  }

  private settingsOf(spun: Spun): GameSettings {
    const { revisions, slots } = this.published;
    const rules = revisions.get(spun.rules)?.rules;
    const settings = isSlotSpun(spun)
      ? slots.get(slotKey(spun.game, spun.revision))
      : rules && settingsOf(spun.game, rules);
    if (settings) return settings;
    throw new UnreadableExport(`The file has ${shown(spun.game)} played under a revision that it does not hold.`);
  }
}
