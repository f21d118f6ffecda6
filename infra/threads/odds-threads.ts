/** Works a slot's odds out on other threads: so that a house goes on serving, and so that a command uses every core. */
import { availableParallelism } from 'node:os';
import { pathToFileURL } from 'node:url';
import { LRUCache } from 'lru-cache';
import type { Tinypool } from 'tinypool';
import { canonicalJson } from '../../domain/core/hash.ts';
import type { SlotDefinition } from '../../domain/games/slot/definition.ts';
import { UnfitSlot } from '../../domain/games/slot/limits.ts';
import type { SlotOdds } from '../../domain/games/slot/odds/figures.ts';
import { type Progress, runJob, type Work } from '../../domain/games/slot/odds/work.ts';
import { packageFile } from '../package-files.ts';
import type { SentJob, Sheet } from './odds-worker.ts';

const IDLE_MS = 30_000;

/** A wave of less work, in about nanoseconds, is done sooner than threads can start. */
const LEAST_SHARED_WORK = 100_000_000;

async function startPool(maxThreads: number): Promise<Tinypool> {
  const { Tinypool } = await import('tinypool');
  const filename = pathToFileURL(packageFile('dist', 'odds-worker.js')).href;
  // The flags that this process was started with are for its own script.
  return new Tinypool({ filename, minThreads: 0, maxThreads, idleTimeout: IDLE_MS, execArgv: [] });
}

let housePool: Promise<Tinypool> | undefined;

/** For all the houses of this process, since tests start many and publish the same slots in each. */
const sheets = new LRUCache<string, SlotOdds, SlotDefinition>({
  max: 20,
  ignoreFetchAbort: true,
  async fetchMethod(_key, _stale, { context: definition }) {
    housePool ??= startPool(Math.max(2, availableParallelism() - 1));
    const sheet: Sheet = await (await housePool).run(definition, { name: 'sheet' });
    if ('field' in sheet) throw new UnfitSlot(sheet.field, sheet.message);
    return sheet.odds;
  },
});

/** As `slotOdds`. A thread with nothing to do keeps no process alive. */
export function slotOddsOffThread(definition: SlotDefinition): Promise<SlotOdds> {
  return sheets.forceFetch(canonicalJson(definition), { context: definition });
}

/** For odds that `slotOdds` gave earlier. */
export function rememberOdds(definition: SlotDefinition, odds: SlotOdds): void {
  sheets.set(canonicalJson(definition), odds);
}

interface ThreadOptions {
  threads?: number | undefined;
  onProgress(progress: Progress): void;
}

/** Gives just what `finish` gives on one thread. */
export async function finishOnThreads<Result>(work: Work<Result>, options: ThreadOptions): Promise<Result> {
  const { threads = availableParallelism(), onProgress } = options;
  let pool: Tinypool | undefined;
  try {
    let step = work.next([]);
    while (!step.done) {
      const { jobs, work: waveWork, progress } = step.value;
      onProgress(progress);
      if (threads > 1 && jobs.length > 1 && waveWork > LEAST_SHARED_WORK) pool ??= await startPool(threads);
      const results = jobs.map(({ definition, ...job }) => {
        const sent: SentJob = { ...job, text: pool ? JSON.stringify(definition) : '' };
        return pool ? pool.run(sent, { name: 'job' }) : runJob({ ...job, definition });
      });
      step = work.next(await Promise.all(results));
    }
    return step.value;
  } finally {
    await pool?.destroy();
  }
}
