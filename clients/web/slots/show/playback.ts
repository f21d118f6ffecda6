/** Plays out a round that is already stored. Nothing here decides anything, so it is safe to cut short. */
import { useEffect, useRef, useState } from 'preact/hooks';
import { pause, prefersReducedMotion } from '../../parts/pause.ts';
import type { Round } from './round.ts';
import { restOf, type Scene, scenesOf, type WinSum } from './scenes.ts';
import { EACH_WIN_MS, sceneMs } from './timing.ts';

/** Is told of each scene as it comes on show, and at last of the one that stays. */
type SceneListener = (scene: Scene, isOver?: boolean) => void;

export function usePlayback() {
  const [scene, setScene] = useState<Scene | null>(null);
  const control = useRef({ isMounted: true, isHurried: false, isSkipped: false, wake() {} }).current;
  function skip(): void {
    control.isSkipped = true;
    control.wake();
  }
  useEffect(
    () => () => {
      control.isMounted = false;
      skip();
    },
    [],
  );

  /** Resolves when the last scene has been shown, or at `skip`. It gives false if the screen has gone meanwhile. */
  async function play(round: Round, onScene?: SceneListener, fromSpin = 0): Promise<boolean> {
    control.isSkipped = !control.isMounted;
    for (let spin = fromSpin; spin < round.windows.length && !control.isSkipped; spin++) {
      const scenes = scenesOf(round, spin);
      for (const [index, next] of scenes.entries()) {
        const ms = sceneMs(next, scenes[index + 1]);
        if (control.isSkipped || ms === 0 || (control.isHurried && next.act === 'turn')) continue;
        control.isHurried = false;
        setScene(next);
        onScene?.(next);
        await Promise.race([pause(ms), new Promise<void>((wake) => Object.assign(control, { wake }))]);
        if (next.act !== 'turn') control.isHurried = false;
      }
    }
    if (control.isMounted) onScene?.(restOf(round), true);
    return control.isMounted;
  }

  return {
    scene,
    play,
    skip,
    /** The quick stop. Reels that turn stop together, as soon as the house has answered. Any other scene ends. */
    hurry(): void {
      control.isHurried = true;
      control.wake();
    },
    clear(): void {
      control.isHurried = false;
      setScene(null);
    },
  };
}

/** Once a spin is at rest: all its wins, then each in turn, and then all again. Gives the one on show, or null for all. */
export function useEachWin(scene: Scene | null): WinSum | null {
  const [shown, setShown] = useState<{ scene: Scene; index: number } | null>(null);
  useEffect(() => {
    if (scene?.act !== 'rest' || scene.standing.length < 2 || prefersReducedMotion()) return;
    let index = 0;
    const timer = setInterval(() => {
      if (index === scene.standing.length) clearInterval(timer);
      setShown({ scene, index: index++ });
    }, 1.3 * EACH_WIN_MS);
    return () => clearInterval(timer);
  }, [scene]);
  return (shown?.scene === scene && scene?.standing[shown.index]) || null;
}
