/** The odds of a studio's game, from its `play` alone: exact if its draws can be walked, and otherwise simulated. */
import { type Draw, WORD_RANGE } from '../../core/draws.ts';
import { canonicalJson, sha256Hex } from '../../core/hash.ts';
import type { Payout } from '../distribution.ts';
import type { GameDefinition } from './definition.ts';
import { type Given, run } from './play.ts';
import { walk } from './walk.ts';

/** For one of a game's `choices`, at its smallest stake. */
export interface ChoiceOdds {
  /** Null in a game without a choice. */
  choice: unknown;
  rtpPercent: number;
  method: 'exact' | 'simulated';
  /** Half the width of the 95% interval. Null if exact. */
  marginPercent: number | null;
}

/** Plays and draws, for walking and again for simulating. They are counted, so that everyone gets the same figure. */
const STEPS_PER_GAME = 4_000_000;
const MIN_SAMPLES = 10;

export function choiceOdds(choice: unknown, { mean, margin }: Payout): ChoiceOdds {
  if (margin === undefined) return { choice, rtpPercent: 100 * mean, method: 'exact', marginPercent: null };
  return { choice, rtpPercent: 100 * mean, method: 'simulated', marginPercent: 100 * margin };
}

/**
 * `effort` is the share of a game's steps that this bet may take, and `timeUsed` says how much of its time has gone,
 * from 0 to 1. Throws a `GameFault` if a play does.
 */
export function payoutOfBet(game: GameDefinition, given: Given, effort: number, timeUsed = () => 0): Payout {
  const play = (draw: Draw) => run(game, given, draw);
  const maxSteps = STEPS_PER_GAME * effort;
  const { stakeCents } = given;

  // Equally likely wins are added up as whole cents and divided once, so that a fair game comes to just 100%.
  const byChance = new Map<number, { sum: number; squares: number }>();
  let top = 0;
  function add({ winCents }: { winCents: number }, oneIn: number): void {
    const sums = byChance.get(oneIn) ?? { sum: 0, squares: 0 };
    sums.sum += winCents;
    sums.squares += winCents * winCents;
    byChance.set(oneIn, sums);
    top = Math.max(top, winCents / stakeCents);
  }
  function moments(plays: number) {
    let [mean, meanSquare] = [0, 0];
    for (const [oneIn, { sum, squares }] of byChance) {
      mean += sum / (oneIn * plays * stakeCents);
      meanSquare += squares / (oneIn * plays * stakeCents ** 2);
    }
    return { mean, variance: Math.max(0, meanSquare - mean ** 2) };
  }
  if (walk(play, add, (steps) => steps < maxSteps && timeUsed() < 0.5)) return { ...moments(1), top };

  byChance.clear();
  const draw = quickDraw(canonicalJson([given.choice, stakeCents]));
  let samples = 0;
  for (let steps = 0; (steps < maxSteps && timeUsed() < 1) || samples < MIN_SAMPLES; samples++) {
    const result = play(draw);
    add(result, 1);
    steps += 1 + result.draws.length;
  }
  const { mean, variance } = moments(samples);
  return { mean, variance, top: Number.POSITIVE_INFINITY, margin: 1.96 * Math.sqrt(variance / samples) };
}

/** A counter, scrambled by MurmurHash3's last step. It is far quicker than the house's HMAC, and only for simulating. */
function quickDraw(seed: string): Draw {
  let counter = Number.parseInt(sha256Hex(seed).slice(0, 8), 16) | 0;
  return (n) => {
    counter = (counter + 0x9e3779b9) | 0;
    let word = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
    return Math.floor((((word ^ (word >>> 16)) >>> 0) / WORD_RANGE) * n);
  };
}
