import { useId, useLayoutEffect, useState } from 'preact/hooks';
import { counted } from '../../../domain/counted.ts';
import { dollars } from '../../../domain/money.ts';
import { Dialog } from '../parts/dialog.tsx';
import { hasLanded, lastStillOf, type Round, sceneAt, useEachWin, usePlayback } from './playback.ts';
import { FreeSpinCount, isAhead, SceneReels, SpinWords } from './scene.tsx';
import { buyName, winWords } from './win-words.ts';

/** Shows a stored round again. It plays by itself until the person picks a spin, a step or a win to look at. */
export function Replay({ round, onClose }: { round: Round; onClose(): void }) {
  const { definition, spun, windows } = round;
  const stepId = useId();
  const playback = usePlayback();
  const [picked, setPicked] = useState<{ spin: number; still: number; win: number | null } | null>(null);
  const [isPlaying, setPlaying] = useState(false);

  async function play(): Promise<void> {
    setPicked(null);
    setPlaying(true);
    await playback.play(round);
    setPlaying(false);
  }
  function pick(spin: number, still = lastStillOf(round, spin), win: number | null = null): void {
    playback.skip();
    setPicked({ spin, still, win });
  }
  /** A win is shown on the still that it was won in. */
  function pickWin(spin: number, win: number): void {
    const still = round.stills[spin]?.findIndex(({ wins }) => wins.includes(win)) ?? -1;
    pick(spin, Math.max(0, still), picked?.win === win ? null : win);
  }
  useLayoutEffect(() => void play(), []);

  const scene =
    (isPlaying && !picked && playback.scene) || sceneAt(round, picked?.spin ?? windows.length - 1, picked?.still);
  const lastStill = lastStillOf(round, scene.spin);
  const winInTurn = useEachWin(picked ? null : scene);
  const win = picked ? picked.win : winInTurn;
  const toCome = isPlaying ? round.stills[scene.spin]?.slice(scene.still + 1).flatMap(({ wins }) => wins) : [];
  const wins = (hasLanded(scene) && windows[scene.spin]?.wins.slice(0, toCome?.[0])) || [];
  return (
    <Dialog title={`Replay of ${definition.name}`} onClose={onClose}>
      <div class={isAhead(scene) ? 'replay stack winning' : 'replay stack'}>
        <p class="hint">
          {spun.buy === undefined ? 'Staked' : `Bought ${buyName(definition, spun.buy)} for`} {dollars(spun.stakeCents)}{' '}
          and won {dollars(spun.winCents)}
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
          <button type="button" onClick={() => (isPlaying ? pick(scene.spin, scene.still) : play())}>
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
          {round.stills.some((stills) => stills.length > 1) && (
            <div class="field">
              <label for={stepId}>Step of this spin</label>
              <input
                id={stepId}
                type="range"
                aria-valuetext={`Step ${scene.still + 1} of ${lastStill + 1}`}
                max={lastStill}
                value={scene.still}
                onInput={(event) => pick(scene.spin, event.currentTarget.valueAsNumber)}
              />
            </div>
          )}
        </div>
        <ul class="replay-wins">
          {wins.map((each, index) => (
            <li key={index}>
              <button type="button" aria-pressed={index === win} onClick={() => pickWin(scene.spin, index)}>
                {winWords(definition, each)}
              </button>
            </li>
          ))}
        </ul>
      </div>
    </Dialog>
  );
}
