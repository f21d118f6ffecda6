import { useLayoutEffect, useState } from 'preact/hooks';
import { counted } from '../../../domain/counted.ts';
import { dollars } from '../../../domain/money.ts';
import { Dialog } from '../parts/dialog.tsx';
import { type Round, sceneAt, useEachWin, usePlayback } from './playback.ts';
import { FreeSpinCount, isAhead, SceneReels, SpinWords } from './scene.tsx';
import { winWords } from './win-words.ts';

/** Shows a stored round again. It plays by itself until the person picks a spin or a win to look at. */
export function Replay({ round, onClose }: { round: Round; onClose(): void }) {
  const { definition, spun, windows } = round;
  const playback = usePlayback();
  const [picked, setPicked] = useState<{ spin: number; win: number | null } | null>(null);
  const [isPlaying, setPlaying] = useState(false);

  async function play(): Promise<void> {
    setPicked(null);
    setPlaying(true);
    await playback.play(round);
    setPlaying(false);
  }
  function pick(spin: number, win: number | null = null): void {
    playback.skip();
    setPicked({ spin, win });
  }
  useLayoutEffect(() => void play(), []);

  const scene = (isPlaying && !picked && playback.scene) || sceneAt(round, picked?.spin ?? windows.length - 1);
  const winInTurn = useEachWin(picked ? null : scene);
  const win = picked ? picked.win : winInTurn;
  const wins = (scene.stopped === Infinity && windows[scene.spin]?.wins) || [];
  return (
    <Dialog title={`Replay of ${definition.name}`} onClose={onClose}>
      <div class={isAhead(scene) ? 'replay stack winning' : 'replay stack'}>
        <p class="hint">
          Staked {dollars(spun.stakeCents)} and won {dollars(spun.winCents)}
          {windows.length > 1 && `, with ${counted(windows.length - 1, 'free spin')}`}, under revision {spun.revision}.
          A replay costs nothing.
        </p>
        <div class="glass">
          {scene.spin > 0 ? <FreeSpinCount scene={scene} /> : <p class="slot-facts">The paid spin</p>}
          <SceneReels scene={scene} win={win} />
        </div>
        <div class="display" role="status">
          <SpinWords scene={scene} win={win} />
        </div>
        <div class="row">
          <button type="button" onClick={() => (isPlaying ? pick(scene.spin) : play())}>
            {isPlaying ? 'Pause' : 'Watch again'}
          </button>
          {windows.length > 1 && (
            <div class="field">
              <input
                type="range"
                aria-label="Spin"
                aria-valuetext={scene.spin === 0 ? 'The paid spin' : `Free spin ${scene.spin}`}
                max={windows.length - 1}
                value={scene.spin}
                onInput={(event) => pick(event.currentTarget.valueAsNumber)}
              />
            </div>
          )}
        </div>
        <ul class="replay-wins">
          {wins.map((each, index) => (
            <li key={index}>
              <button
                type="button"
                aria-pressed={index === win}
                onClick={() => pick(scene.spin, index === picked?.win ? null : index)}
              >
                {winWords(definition, each)}
              </button>
            </li>
          ))}
        </ul>
      </div>
    </Dialog>
  );
}
