/** Tuning can take minutes, so it runs here and the page stays alive. */
import type { SlotDefinition } from '../../../../domain/games/slot/definition.ts';
import { UnfitSlot } from '../../../../domain/games/slot/limits.ts';
import { finish, type Progress } from '../../../../domain/games/slot/odds/work.ts';
import { type Tuned, tuningWork } from '../../../../domain/games/slot/tuning/tune.ts';

export type TuningNews = { progress: Progress } | { tuned: Tuned } | { problem: string };

const tell = (news: TuningNews) => postMessage(news);

addEventListener('message', ({ data }: MessageEvent<{ definition: SlotDefinition; rtpPercent: number }>) => {
  try {
    tell({ tuned: finish(tuningWork(data.definition, data.rtpPercent), (progress) => tell({ progress })) });
  } catch (error) {
    if (!(error instanceof UnfitSlot)) throw error;
    tell({ problem: `${error.field} ${error.message}.` });
  }
});
