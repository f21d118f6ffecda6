/** Sets what each game paid beside what its rules say it pays. It needs no revealed seed. */

import { pointsFor } from '../games/prize.ts';
import { ALL_LINES } from '../games/reels.ts';
import type { MoneyGame } from '../games/wins.ts';
import { banditOdds, classicOdds } from '../odds/money-odds.ts';
import type { PlayerEvent } from '../player/events.ts';
import type { Revision } from '../rules.ts';

/** An honest game falls outside its interval less than once in a hundred reports. */
export const CONFIDENCE = 0.99;

/** The payout of one play, for a stake of 1. */
interface Payout {
  mean: number;
  variance: number;
  top: number;
}

export interface GameReturn {
  /** `prize` counts points a game, and `flips` the share of coin flips won. */
  game: MoneyGame | 'prize' | 'flips';
  plays: number;
  /** Cents for the money games; otherwise one a play. */
  staked: bigint;
  /** Cents, points or flips won. */
  won: bigint;
  /** `won` over `staked`. */
  observed: number;
  /** The exact return, averaged over the revisions played by their stakes. */
  exact: number;
  /** The confidence interval around `observed`. */
  low: number;
  high: number;
  /** Whether `exact` lies in the interval. */
  agrees: boolean;
}

const POINTS = ALL_LINES.map(pointsFor);
const average = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
const PRIZE_GAME: Payout = {
  mean: average(POINTS),
  variance: average(POINTS.map((points) => points ** 2)) - average(POINTS) ** 2,
  top: Math.max(...POINTS),
};
const COIN_FLIP: Payout = { mean: 1 / 2, variance: 1 / 4, top: 1 };

class Tally {
  private plays = 0;
  private staked = 0n;
  private won = 0n;
  private expected = 0;
  private variance = 0;
  private largestWin = 0;
  private mostWinnable = 0;

  add(stake: number, win: number, payout: Payout): void {
    this.plays++;
    this.staked += BigInt(stake);
    this.won += BigInt(win);
    this.expected += stake * payout.mean;
    this.variance += stake * stake * payout.variance;
    this.largestWin = Math.max(this.largestWin, stake * payout.top);
    this.mostWinnable += stake * payout.top;
  }

  /**
   * Bernstein's inequality. Unlike the normal curve it holds for few plays, mixed bets and rare jackpots,
   * so one lucky spin is never called a rigged machine.
   */
  result(game: GameReturn['game']): GameReturn[] {
    if (this.plays === 0) return [];
    const { plays, staked, won } = this;
    const logOdds = Math.log(2 / (1 - CONFIDENCE));
    const skew = (this.largestWin * logOdds) / 3;
    const margin = (skew + Math.sqrt(skew ** 2 + 2 * logOdds * this.variance)) / Number(staked);
    const [observed, exact] = [Number(won) / Number(staked), this.expected / Number(staked)];
    // No game returns more than its top win, though a forged history may say that it did.
    const ceiling = Math.max(observed, exact, this.mostWinnable / Number(staked));
    const [low, high] = [Math.max(0, observed - margin), Math.min(ceiling, observed + margin)];
    return [{ game, plays, staked, won, observed, exact, low, high, agrees: low <= exact && exact <= high }];
  }
}

export class Returns {
  private readonly tallies = { bandit: new Tally(), classic: new Tally(), prize: new Tally(), flips: new Tally() };
  private readonly payouts = new Map<string, Payout>();

  constructor(private readonly revision: (revision: number) => Revision) {}

  add(event: PlayerEvent): void {
    if (event.type === 'TurnFinished')
      for (const flip of event.flips) this.tallies.flips.add(1, Number(flip), COIN_FLIP);
    if (event.type !== 'Spun') return;
    if (event.game === 'prize') this.tallies.prize.add(1, event.points, PRIZE_GAME);
    else this.tallies[event.game].add(event.stakeCents, event.winCents, this.payout(event.game, event.rules));
  }

  /** One row for each game that was played. */
  results(): GameReturn[] {
    return (['bandit', 'classic', 'prize', 'flips'] as const).flatMap((game) => this.tallies[game].result(game));
  }

  private payout(game: MoneyGame, revision: number): Payout {
    const known = this.payouts.get(`${game} ${revision}`);
    if (known) return known;
    const { rules } = this.revision(revision);
    const odds = game === 'bandit' ? banditOdds(rules.bandit) : classicOdds(rules);
    const payout = { mean: odds.rtpPercent / 100, variance: odds.standardDeviation ** 2, top: odds.topWin };
    this.payouts.set(`${game} ${revision}`, payout);
    return payout;
  }
}
