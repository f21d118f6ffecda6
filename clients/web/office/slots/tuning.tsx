import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { counted } from '../../../../domain/counted.ts';
import { returnText } from '../../../../domain/games/distribution.ts';
import type { SlotDefinition } from '../../../../domain/games/slot/definition.ts';
import type { Progress } from '../../../../domain/games/slot/odds/work.ts';
import type { Tuned } from '../../../../domain/games/slot/tuning/tune.ts';
import { Outcome, useAction } from '../../parts/action.tsx';
import { useConfirm } from '../../parts/dialog.tsx';
import { Field } from '../../parts/field.tsx';
import { Changes } from '../changes.tsx';
import type { News, Order } from './odds-worker.ts';
import { newOddsWorker } from './use-odds.ts';

interface TuningProps {
  /** Null while a field has a problem. */
  definition: SlotDefinition | null;
  onTuned(definition: SlotDefinition): void;
}

function typedPercent(typed: string): number {
  const [, digits = ''] = /^\s*(\d{1,3}([.,]\d{1,2})?)\s*%?\s*$/.exec(typed) ?? [];
  const percent = Number(digits.replace(',', '.'));
  if (percent >= 1) return percent;
  throw new Error('Type the return as a percentage from 1 up, such as 96 or 95.5.');
}

const progressWords = ({ task, done }: Progress) =>
  `${task}${done === undefined ? '' : `: ${Math.round(100 * done)}% done`}. Tuning by simulation can take minutes.`;

function tuneInWorker(
  definition: SlotDefinition,
  rtpPercent: number,
  signal: AbortSignal,
  say: (words: string) => void,
): Promise<Tuned> {
  const worker = newOddsWorker();
  return new Promise<Tuned>((resolve, reject) => {
    worker.onmessage = ({ data: { tuned, unfit, progress } }: MessageEvent<News>) => {
      if (tuned) resolve(tuned);
      if (unfit) reject(new Error(`${unfit.field} ${unfit.message}.`));
      if (progress) say(progressWords(progress));
    };
    worker.onerror = () => reject(new Error('Tuning could not run. Check the connection, and try again.'));
    signal.onabort = () => reject(new Error(signal.reason));
    worker.postMessage({ id: 0, definition, rtpPercent } satisfies Order);
  }).finally(() => worker.terminate());
}

export function Tuning({ definition, onTuned }: TuningProps) {
  const [typed, setTyped] = useState('96');
  const text = useMemo(() => JSON.stringify(definition), [definition]);
  const action = useAction([text, typed]);
  const { confirm, dialog } = useConfirm([text]);
  const underWay = useRef<AbortController | null>(null);
  const latestOnTuned = useRef(onTuned);
  latestOnTuned.current = onTuned;
  // A plain effect runs later, and could abort a tuning that began after the edit.
  useLayoutEffect(
    () => () => underWay.current?.abort('The slot changed while it was being tuned. Tune it again.'),
    [text],
  );

  const tune = action.on(async () => {
    const target = typedPercent(typed);
    if (!definition) throw new Error('Correct what is marked, then tune.');
    action.say('Searching for the fewest stops to change…');
    underWay.current = new AbortController();
    const tuned = await tuneInWorker(definition, target, underWay.current.signal, action.say);
    const now = returnText(tuned);
    const miss =
      !tuned.reached &&
      `No change of stops was found that gives ${target}%. The nearest was ${now}. To come nearer, change the pays, or make the strips longer.`;
    if (miss && tuned.changes.length === 0) throw new Error(miss);
    if (tuned.changes.length === 0) return `It returns ${now} already.`;

    const changes = tuned.changes.map(({ free, reel, stop, from, to }) => ({
      label: `${free ? 'Free spin reel' : 'Reel'} ${reel + 1}, stop ${stop + 1}`,
      before: from,
      after: to,
    }));
    const details = (
      <>
        {miss && <p class="warning">{miss}</p>}
        <Changes caption={`${counted(changes.length, 'stop')} to change`} changes={changes} />
      </>
    );
    if (!(await confirm({ title: `Tune to ${now}?`, yes: 'Change the draft', details }))) return undefined;
    latestOnTuned.current(tuned.definition);
    return `The draft now returns ${now}.`;
  });
  return (
    <section class="panel">
      <h2>Tuning</h2>
      <form class="row" onSubmit={tune}>
        <Field label="Wanted return, %" keys="decimal" value={typed} onInput={setTyped} />
        <button type="submit" aria-disabled={action.isBusy}>
          Tune
        </button>
        {action.isRunning && (
          <button type="button" onClick={() => underWay.current?.abort('Tuning was stopped, and changed nothing.')}>
            Stop
          </button>
        )}
      </form>
      <p class="hint">It changes the symbols at as few stops as it can, and shows you which first.</p>
      <Outcome of={action} />
      {dialog}
    </section>
  );
}
