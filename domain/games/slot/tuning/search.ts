import { unlessThrown } from '../../../unless-thrown.ts';
import { UnfitSlot } from '../limits.ts';
import { exactReturns } from '../odds/exact/rounds.ts';
import type { Guard, StopChange, Strip } from './guard.ts';

/** In points of return. */
export const EXACT_TOLERANCE = 0.05;

export interface Trial {
  changes: StopChange[];
  rtpPercent: number;
}

/** Works out the returns of changed definitions, counts that work, and keeps the best. */
export class Search {
  readonly strips: Strip[];
  best: Trial;
  trialsLeft = 0;

  constructor(
    private readonly guard: Guard,
    readonly start: Trial,
    readonly target: number,
    /** Of one trial, in about nanoseconds. It is counted and not timed, so every machine gives the same answer. */
    private readonly trialWork: number,
  ) {
    this.strips = guard.strips;
    this.best = start;
  }

  get isReached(): boolean {
    return this.miss(this.best) <= EXACT_TOLERANCE;
  }

  miss({ rtpPercent }: Trial): number {
    return Math.abs(rtpPercent - this.target);
  }

  allow(work: number): void {
    this.trialsLeft = Math.floor(work / this.trialWork);
  }

  /** Null if the work is used up, or the changes would damage the game. */
  attempt(changes: StopChange[]): Trial | null {
    if (this.trialsLeft <= 0) return null;
    this.trialsLeft--;
    const slot = this.guard.admit(changes);
    const exact = slot && unlessThrown(UnfitSlot, () => exactReturns(slot, [slot.ordinary]).get(slot.ordinary));
    if (!exact) return null;
    const trial = { changes, rtpPercent: exact.rtpPercent };
    const isBetter = this.isReached
      ? this.miss(trial) <= EXACT_TOLERANCE && changes.length < this.best.changes.length
      : this.miss(trial) < this.miss(this.best);
    if (isBetter) this.best = trial;
    return trial;
  }
}
