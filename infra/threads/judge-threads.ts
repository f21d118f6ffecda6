/** Gives `verify` a judge on each of several threads. */
import { on } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Brief, Judge } from '../../domain/audit/judge.ts';
import type { History } from '../../domain/audit/read-history.ts';
import { type Verdict, type VerifyOptions, verify } from '../../domain/audit/verify.ts';
import { packageFile } from '../package-files.ts';
import type { JudgeData } from './judge-worker.ts';

/** Fewer are judged sooner than threads can start. */
const LEAST_SHARED_COMMITS = 20_000;

/** One thread reads for all the judges, and cannot keep more than about this many busy. */
const MOST_USEFUL_THREADS = 8;

interface ThreadOptions {
  threads: number | undefined;
  /** The module that gave `options.house`, which each thread loads for itself. */
  houseUrl: string | null;
}

export async function verifyOnThreads(
  history: History,
  options: VerifyOptions,
  { threads, houseUrl }: ThreadOptions,
): Promise<Verdict> {
  const workers: Worker[] = [];
  function startJudge(brief: Brief): Judge {
    const workerData: JudgeData = { brief, houseUrl };
    // The flags that this process was started with are for its own script.
    const worker = new Worker(packageFile('dist', 'judge-worker.js'), { workerData, execArgv: [] });
    workers.push(worker);
    // A judge keeps its streams' states and answers in turn, so a pool that hands tasks to any thread would not do.
    const answers = on(worker, 'message');
    return async (lines) => {
      worker.postMessage(lines);
      return (await answers.next()).value[0];
    };
  }
  try {
    return await verify(history, options, (commits) => {
      const count =
        threads ?? (commits < LEAST_SHARED_COMMITS ? 1 : Math.min(availableParallelism(), MOST_USEFUL_THREADS));
      return count > 1 ? Array(count).fill(startJudge) : [];
    });
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}
