/** Compares what each game paid with what its rules say it pays. It needs no revealed seed. */

import { shown } from '../audit/faults.ts';
import { UnreadableExport } from '../audit/lines.ts';
import { type Published, slotKey } from '../audit/published.ts';
import type { Payout } from '../games/distribution.ts';
import type { GameSettings } from '../games/game.ts';
import { GAME_NAMES, gameNamed, settingsOf } from '../games/lookup.ts';
import type { PlayerEvent } from '../player/events.ts';
import { isForMoney, isSlotSpun, type Spun } from '../player/spun.ts';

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
  /** The exact return, averaged over the revisions played by their stakes. */
  exact: number;
  /** The confidence interval around `observed`. */
  low: number;
  high: number;
  /** Whether `exact` lies in the interval. */
  agrees: boolean;
}

/** For a slot that always pays the same, whose interval has no width. */
const ROUNDING = 1e-9;

const COIN_FLIP: Payout = { mean: 1 / 2, variance: 1 / 4, top: 1 };

class Tally {
  private plays = 0;
  private staked = 0n;
  private won = 0n;
  private expected = 0;
  private variance = 0;
  private largestWin = 0;
  private mostWinnable = 0;

  /** A slot's top win is a `looseTop`: a ceiling far above what a round can really reach. */
  constructor(
    private readonly unit: GameReturn['unit'],
    private readonly looseTop = false,
  ) {}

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
   * so one lucky spin is never called a rigged machine. Chebyshev's holds too, and needs no top win.
   */
  result(game: string): GameReturn[] {
    if (this.plays === 0) return [];
    const { unit, plays, staked, won } = this;
    const logOdds = Math.log(2 / (1 - CONFIDENCE));
    const skew = (this.largestWin * logOdds) / 3;
    const bernstein = skew + Math.sqrt(skew ** 2 + 2 * logOdds * this.variance);
    const chebyshev = Math.sqrt(this.variance / (1 - CONFIDENCE));
    const margin = (this.looseTop ? Math.min(bernstein, chebyshev) : bernstein) / Number(staked);
    const [observed, exact] = [Number(won) / Number(staked), this.expected / Number(staked)];
    // No game returns more than its top win, though a forged history may say that it did.
    const ceiling = Math.max(observed, exact, this.mostWinnable / Number(staked));
    const [low, high] = [Math.max(0, observed - margin), Math.min(ceiling, observed + margin)];
    return [
      {
        game,
        unit,
        plays,
        staked,
        won,
        observed,
        exact,
        low,
        high,
        agrees: low - ROUNDING <= exact && exact <= high + ROUNDING,
      },
    ];
  }
}

export class Returns {
  private readonly games = new Map<string, Tally>(
    GAME_NAMES.map((name) => [name, new Tally(gameNamed(name).purse === 'turn' ? 'points' : 'cents')]),
  );
  private readonly flips = new Tally('flips');
  private readonly payouts = new Map<GameSettings, Payout>();

  constructor(private readonly published: Published) {}

  add(event: PlayerEvent): void {
    if (event.type === 'TurnFinished') for (const flip of event.flips) this.flips.add(1, Number(flip), COIN_FLIP);
    if (event.type !== 'Spun') return;
    const tally = this.games.get(event.game) ?? new Tally('cents', true);
    this.games.set(event.game, tally);
    const [stake, won] = isForMoney(event) ? [event.stakeCents, event.winCents] : [1, event.points];
    tally.add(stake, won, this.payoutOf(event));
  }

  /** One row for each game that was played. */
  results(): GameReturn[] {
    return [...this.games, ['flips', this.flips] as const].flatMap(([game, tally]) => tally.result(game));
  }

  private payoutOf(spun: Spun): Payout {
    const { revisions, slots } = this.published;
    const rules = revisions.get(spun.rules)?.rules;
    const settings = isSlotSpun(spun)
      ? slots.get(slotKey(spun.game, spun.revision))
      : rules && settingsOf(spun.game, rules);
    if (!settings)
      throw new UnreadableExport(`The file has ${shown(spun.game)} played under a revision that it does not hold.`);
    const payout = this.payouts.get(settings) ?? gameNamed(spun.game).payout(settings);
    this.payouts.set(settings, payout);
    return payout;
  }
}
