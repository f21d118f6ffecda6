/** Long work on a slot, on every core, with its progress on stderr. */
import type { Command } from 'commander';
import { returnText } from '../../../domain/games/distribution.ts';
import type { Progress, Work } from '../../../domain/games/slot/odds/work.ts';
import { finishOnThreads } from '../../../infra/threads/odds-threads.ts';
import { showProgress } from '../terminal.ts';
import { wholeNumberFrom } from '../usage.ts';

export interface ThreadsOption {
  threads?: number;
}

export function withThreads(command: Command): Command {
  return command.option(
    '--threads <number>',
    'for simulating a slot; any number gives the same result (default: one for each core)',
    wholeNumberFrom(1, 256),
  );
}

export function workOut<Result>(work: Work<Result>, { threads }: ThreadsOption): Promise<Result> {
  function onProgress({ task, done, odds }: Progress): void {
    const share = done === undefined ? '' : `, ${Math.floor(100 * Math.min(done, 1))}% done`;
    if (odds || share) showProgress(`${task}${share}${odds ? `: so far it returns ${returnText(odds)}` : ''}`);
  }
  return finishOnThreads(work, { threads, onProgress });
}
