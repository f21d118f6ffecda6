import { useId, useLayoutEffect, useState } from 'preact/hooks';
import { counted } from '../../../domain/counted.ts';
import { dollars } from '../../../domain/money.ts';
import type { SlotSpun } from '../../../domain/player/spun.ts';
import { buyName } from '../house/slot-definitions.ts';
import { Dialog } from '../parts/dialog.tsx';
import { DisplayWords } from './display-words.tsx';
import { Glass } from './glass/glass.tsx';
import { useEachWin, usePlayback } from './show/playback.ts';
import type { Round } from './show/round.ts';
import { type Act, restOf, type Scene, scenesOf, type WinSum } from './show/scenes.ts';
import { Backdrop, themed } from './themed.tsx';
import { winWords } from './win-words.ts';

const PASSING: Act[] = ['turn', 'burst', 'spin', 'open', 'close', 'finale'];

/** The scenes of a spin that are worth stopping at. The last is its rest. */
const stillsOf = (round: Round, spin: number) => scenesOf(round, spin).filter(({ act }) => !PASSING.includes(act));

/** Shows a stored round again. It plays by itself until the person picks a spin, a step or a win to look at. */
export function Replay({ round, onClose }: { round: Round<SlotSpun>; onClose(): void }) {
  const { definition, spun, windows } = round;
  const [spinId, stepId] = [useId(), useId()];
  const playback = usePlayback();
  const [picked, setPicked] = useState<{ scene: Scene; win: WinSum | null } | null>(null);

  async function play(): Promise<void> {
    setPicked(null);
    await playback.play(round);
    playback.clear();
  }
  function pick(scene: Scene | undefined, win: WinSum | null = null): void {
    playback.skip();
    if (scene) setPicked({ scene, win });
  }
  useLayoutEffect(() => void play(), []);

  const isPlaying = !picked && playback.scene !== null;
  const scene = picked?.scene ?? playback.scene ?? restOf(round);
  const stills = stillsOf(round, scene.spin);
  const shown = scenesOf(round, scene.spin);
  const reached = stills.filter((it) => shown.indexOf(it) <= shown.indexOf(scene));
  const still = Math.max(0, reached.length - 1);
  const winInTurn = useEachWin(picked ? null : scene);
  const win = picked ? picked.win : winInTurn;

  /** A win is shown in the last scene that still has its symbols. */
  function pickWin(wanted: WinSum): void {
    const isWanted = (sum: WinSum) => sum.win === wanted.win;
    const its = stills.findLast(({ standing }) => standing.some(isWanted));
    pick(its, picked?.win && isWanted(picked.win) ? null : its?.standing.find(isWanted));
  }
  return (
    <Dialog title={`Replay of ${definition.name}`} onClose={onClose}>
      <div {...themed(definition, 'replay stack', scene)}>
        <p class="hint">
          {spun.buy === undefined ? 'Staked' : `Bought ${buyName(definition, spun.buy)} for`} {dollars(spun.stakeCents)}{' '}
          and won {dollars(spun.winCents)}
          {windows.length > 1 && `, with ${counted(windows.length - 1, 'free spin')}`}, under revision {spun.revision}.
          A replay costs nothing.
        </p>
        <div class="framed">
          <Backdrop definition={definition} />
          <Glass definition={definition} coinCents={spun.coinCents} scene={scene} win={win} />
        </div>
        <div class="display" role="status">
          <DisplayWords scene={scene} win={win} isOver={false} />
        </div>
        <div class="row">
          <button type="button" onClick={() => (isPlaying ? pick(stills[still]) : play())}>
            {isPlaying ? 'Pause' : 'Watch again'}
          </button>
          {windows.length > 1 && (
            <div class="field">
              <label for={spinId}>Spin</label>
              <input
                id={spinId}
                type="range"
                aria-valuetext={scene.spin === 0 ? 'The paid spin' : `Free spin ${scene.spin}`}
                max={windows.length - 1}
                value={scene.spin}
                onInput={(event) => pick(restOf(round, event.currentTarget.valueAsNumber))}
              />
            </div>
          )}
          <div class="field">
            <label for={stepId}>Step of this spin</label>
            <input
              id={stepId}
              type="range"
              aria-valuetext={`Step ${still + 1} of ${stills.length}`}
              max={stills.length - 1}
              value={still}
              onInput={(event) => pick(stills[event.currentTarget.valueAsNumber])}
            />
          </div>
        </div>
        <ul class="replay-wins">
          {(isPlaying ? scene : restOf(round, scene.spin)).sums.map((sum, index) => (
            <li key={index}>
              <button type="button" aria-pressed={sum.win === win?.win} onClick={() => pickWin(sum)}>
                {winWords(definition, sum)}
              </button>
            </li>
          ))}
        </ul>
      </div>
    </Dialog>
  );
}
