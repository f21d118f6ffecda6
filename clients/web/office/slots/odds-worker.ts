/** Odds and tuning can take minutes, so they run here and the page stays alive. */
import { compile } from '../../../../domain/games/slot/compile.ts';
import type { SlotDefinition } from '../../../../domain/games/slot/definition.ts';
import { UnfitSlot } from '../../../../domain/games/slot/limits.ts';
import { exactReturns } from '../../../../domain/games/slot/odds/exact/rounds.ts';
import type { SlotOdds, SlotReturn } from '../../../../domain/games/slot/odds/figures.ts';
import { sharpeningWork } from '../../../../domain/games/slot/odds/sheet.ts';
import { finish, type Progress, runJob } from '../../../../domain/games/slot/odds/work.ts';
import { type Tuned, tuningWork } from '../../../../domain/games/slot/tuning/tune.ts';

/** With `rtpPercent` it tunes. Each order ends the work before it, unless it has the same `id`: that goes on. */
export interface Order {
  id: number;
  definition: SlotDefinition;
  rtpPercent?: number;
}

export interface News {
  id: number;
  /** The return alone, while the rest of the sheet is being counted. */
  exact?: SlotReturn;
  sheet?: SlotOdds;
  isDone?: boolean;
  progress?: Progress;
  tuned?: Tuned;
  unfit?: { field: string; message: string };
}

/** It yields wherever it can wait for a message. */
function* stepsOf({ id, definition, rtpPercent }: Order): Generator<void> {
  const tell = (news: Omit<News, 'id'>) => postMessage({ id, ...news });
  try {
    if (rtpPercent)
      return tell({ tuned: finish(tuningWork(definition, rtpPercent), (progress) => tell({ progress })) });
    const slot = compile(definition);
    const exact = exactReturns(slot, [slot.ordinary]).get(slot.ordinary);
    if (exact) tell({ exact });
    yield;
    const work = sharpeningWork(definition, (sheet) => tell({ sheet }));
    let step = work.next([]);
    while (!step.done) {
      const results = [];
      for (const job of step.value.jobs) {
        yield;
        results.push(runJob(job));
      }
      step = work.next(results);
    }
    tell({ isDone: true });
  } catch (error) {
    if (!(error instanceof UnfitSlot)) throw error;
    tell({ unfit: { field: error.field, message: error.message }, isDone: true });
  }
}

const SLICE_MS = 50;

let current: { id: number; steps: Generator<void> } | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

function advance(): void {
  const untilMs = performance.now() + SLICE_MS;
  do if (current?.steps.next().done) return;
  while (performance.now() < untilMs);
  timer = setTimeout(advance);
}

addEventListener('message', ({ data }: MessageEvent<Order | 'pause'>) => {
  clearTimeout(timer);
  if (data === 'pause') return;
  if (data.id !== current?.id) current = { id: data.id, steps: stepsOf(data) };
  timer = setTimeout(advance);
});
