/** Runs a simulation until it has done its share of work, or is sharp enough. Work is counted and never timed. */
import { canonicalJson, sha256Hex } from '../../../../core/hash.ts';
import { compile } from '../../compile.ts';
import { playedPart, type SlotDefinition } from '../../definition.ts';
import { UnfitSlot } from '../../limits.ts';
import { ROUND } from '../tally.ts';
import { runAll, spansOf, type Work } from '../work.ts';
import type { Plan } from './blocks.ts';
import { Sample } from './sample.ts';

/** A margin from fewer would itself be too unsure. */
const LEAST_BLOCKS = 12;
const USUAL_BLOCKS = 100;
const TRIAL_SHARE = 0.1;

/** All of a slot's offers together may take this long for their least blocks, in about nanoseconds. */
const MAX_LEAST_WORK = 3_500_000_000;

/** Progress is told between waves, and threads wait for the slowest job at the end of each. */
const [WAVE_WORK, JOB_WORK] = [2_000_000_000, 40_000_000];

const tooLong = () =>
  new UnfitSlot('freeSpins.most', 'lets a round go on for too long: lower it, or end long rounds with maxWinCoins');

/** From all that affects play, so that new names, pictures or sounds change no figure. */
function seedOf(definition: SlotDefinition, buy = ''): number {
  const { symbols, buys, ...rules } = playedPart(definition);
  const played = canonicalJson([rules, symbols.map(({ id }) => id), buys, buy]);
  return Number.parseInt(sha256Hex(played).slice(0, 8), 16) | 0;
}

export class Simulation {
  readonly sample: Sample;

  constructor(
    private readonly definition: SlotDefinition,
    plan: Plan,
    private readonly task: string,
  ) {
    this.sample = new Sample(compile(definition), plan);
  }

  /** Plans blocks of a size that suits `work`, and plays none yet. Throws `UnfitSlot`. */
  static *plan(definition: SlotDefinition, buy: string | undefined, work: number, task: string): Work<Simulation> {
    const seed = seedOf(definition, buy);
    const request = { buy, seed, trialWork: TRIAL_SHARE * work, blockWork: work / USUAL_BLOCKS };
    const [plan] = yield* runAll('planBlocks', definition, [request], { work: 0, progress: { task } });
    const offers = 1 + compile(definition).buys.size;
    if (!plan || plan.roundWork * LEAST_BLOCKS * offers > MAX_LEAST_WORK) throw tooLong();
    return new Simulation(definition, plan, task);
  }

  get odds(): { rtpPercent: number; marginPercent: number } {
    const { value, margin } = this.sample.returnOf((mean) => mean(ROUND));
    return { rtpPercent: value, marginPercent: margin };
  }

  /** About how much work it takes in all to come to this margin. */
  workFor(marginPercent: number): number {
    const shortfall = this.odds.marginPercent / marginPercent;
    return this.sample.work * shortfall * shortfall;
  }

  *untilWork(work: number): Work<void> {
    while (this.sample.blocks < LEAST_BLOCKS || this.sample.work < work) yield* this.wave(work);
  }

  *untilBlocks(blocks: number): Work<void> {
    const { sample } = this;
    const most = Math.ceil(WAVE_WORK / sample.plan.blockWork);
    while (sample.blocks < blocks) yield* this.wave(0, Math.min(most, blocks - sample.blocks));
  }

  *untilMargin(marginPercent: number): Work<void> {
    yield* this.untilWork(0);
    while (this.odds.marginPercent > marginPercent) yield* this.wave(1.01 * this.workFor(marginPercent));
  }

  /** Plays some of the blocks that are still needed to do `goal` work in all, or just `exactly` as many. */
  private *wave(goal: number, exactly?: number): Work<void> {
    const { sample, definition, task } = this;
    const { plan, blocks } = sample;
    const blockWork = blocks > 0 ? sample.work / blocks : plan.blockWork;
    // The first waves are small, in case the trial missed rounds that take long.
    const wanted = Math.min((goal - sample.work) / blockWork, WAVE_WORK / blockWork, 10 * blocks);
    const count = exactly ?? Math.max(Math.ceil(wanted), LEAST_BLOCKS - blocks, 2);
    const perJob = Math.ceil(Math.min(JOB_WORK / blockWork, count / 12));
    const requests = spansOf(blocks, count, perJob).map((span) => ({ plan, ...span }));
    const progress = {
      task,
      done: goal && blocks ? sample.work / goal : undefined,
      odds: blocks > 0 ? this.odds : undefined,
    };
    for (const played of yield* runAll('playBlocks', definition, requests, { work: count * blockWork, progress })) {
      if (!played) throw tooLong();
      for (const block of played) sample.add(block);
    }
  }
}
