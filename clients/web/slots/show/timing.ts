/** How long each scene stays. The style sheet's animations fit inside these. */
import { prefersReducedMotion } from '../../parts/pause.ts';
import { cheerOf } from './round.ts';
import type { Act, Scene } from './scenes.ts';

export const EACH_WIN_MS = 1100;

/** In milliseconds: with motion, and where that is reduced. A scene that is only motion is then left out. */
const TIMES: Record<Exclude<Act, 'turn' | 'land' | 'rest'>, [moving: number, still: number]> = {
  mystery: [750, 700],
  expand: [650, 0],
  pay: [800, EACH_WIN_MS],
  burst: [260, 0],
  tumble: [430, 700],
  booster: [1600, 1600],
  wheel: [4200, 2000],
  scatters: [EACH_WIN_MS, EACH_WIN_MS],
  special: [EACH_WIN_MS, EACH_WIN_MS],
  multiplier: [1300, 1300],
  hold: [900, 700],
  spin: [650, 0],
  respin: [600, 700],
  collect: [500, 0],
  maxWin: [900, 0],
  open: [2400, 2000],
  close: [2600, 2000],
  finale: [2800, 2000],
};

export function sceneMs(scene: Scene, next: Scene | undefined): number {
  const { act, spin, stopped, isSlow, round, respinsLeft } = scene;
  const isStill = prefersReducedMotion();
  if (act === 'turn') return isStill ? 0 : isSlow ? 1200 : stopped > 0 ? 120 : spin > 0 ? 380 : 0;
  if (act === 'booster' && scene.step.multiplier === 1) return 0;
  if (act === 'land') return next?.act === 'mystery' ? 650 : isStill ? 0 : 280;
  if (act === 'rest') return round.windows.length > 1 || (next && !isStill) ? restMs(scene) : 0;
  // Without its counting and its coins, a plain big win has nothing that the display lacks.
  if (act === 'finale' && isStill && spin === 0 && respinsLeft === null) return 0;
  if (act === 'finale' && !isStill && cheerOf(round)) return 4200;
  return TIMES[act][isStill ? 1 : 0];
}

/** How long a spin stays on show when something follows by itself. */
export function restMs({ standing, marked }: Scene): number {
  return marked.length > 0 ? 1500 : standing.length > 0 ? 1.2 * EACH_WIN_MS : prefersReducedMotion() ? 700 : 400;
}
