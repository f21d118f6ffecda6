import { returnText } from '../../../domain/games/distribution.ts';
import type { Progress, Work } from '../../../domain/games/slot/odds/work.ts';
import { finishOnThreads } from '../../../infra/threads/odds-threads.ts';
import { showProgress } from '../terminal.ts';

export function workOut<Result>(work: Work<Result>, threads?: number): Promise<Result> {
  function onProgress({ task, done, odds }: Progress): void {
    const share = done === undefined ? '' : `, ${Math.floor(100 * Math.min(done, 1))}% done`;
    if (odds || share) showProgress(`${task}${share}${odds ? `: so far it returns ${returnText(odds)}` : ''}`);
  }
  return finishOnThreads(work, { threads, onProgress });
}
