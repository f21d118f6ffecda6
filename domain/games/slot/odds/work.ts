/**
 * Long work on the odds is a generator. It yields waves of jobs and is given their results, so the same steps run on
 * one thread or on many, and come to the same figures.
 */
import type { SlotDefinition } from '../definition.ts';
import { walkWindows } from './exact/walk.ts';
import { planBlocks, playBlocks } from './simulated/blocks.ts';

const JOBS = { planBlocks, playBlocks, walkWindows };
type Jobs = typeof JOBS;

/** Plain data, so that it can be sent to a thread. */
export interface Job {
  name: keyof Jobs;
  definition: SlotDefinition;
  request: unknown;
}

export interface Progress {
  /** What is being worked out, in words. */
  task: string;
  /** About how much of that is done, from 0 to 1, if that is known. */
  done?: number | undefined;
  /** The return so far. */
  odds?: { rtpPercent: number; marginPercent: number } | undefined;
}

interface Wave {
  jobs: Job[];
  /** About how many nanoseconds they take together. */
  work: number;
  progress: Progress;
}

export type Work<Result> = Generator<Wave, Result, unknown[]>;

export function* runAll<Name extends keyof Jobs>(
  name: Name,
  definition: SlotDefinition,
  requests: Parameters<Jobs[Name]>[1][],
  wave: Omit<Wave, 'jobs'>,
): Work<ReturnType<Jobs[Name]>[]> {
  const jobs = requests.map((request) => ({ name, definition, request }));
  return (yield { ...wave, jobs }) as ReturnType<Jobs[Name]>[];
}

/** Splits `count` things from `first` on into spans of `most` or fewer. */
export function spansOf(first: number, count: number, most: number): { first: number; count: number }[] {
  const offsets = Array.from({ length: Math.ceil(count / most) }, (_, span) => span * most);
  return offsets.map((offset) => ({ first: first + offset, count: Math.min(most, count - offset) }));
}

export const runJob = ({ name, definition, request }: Job): unknown => JOBS[name](definition, request as never);

/** On this thread. */
export function finish<Result>(work: Work<Result>, onProgress?: (progress: Progress) => void): Result {
  let step = work.next([]);
  for (; !step.done; step = work.next(step.value.jobs.map(runJob))) onProgress?.(step.value.progress);
  return step.value;
}
