/** Plays out a round that is already stored. Nothing here decides anything, so it is safe to cut short. */
import { useEffect, useRef, useState } from 'preact/hooks';
import type { ShownWindow } from '../../../domain/games/shown.ts';
import { compile } from '../../../domain/games/slot/compile.ts';
import type { SlotDefinition } from '../../../domain/games/slot/definition.ts';
import { windowsOf } from '../../../domain/games/slot/windows.ts';
import type { SlotSpun } from '../../../domain/player/spun.ts';
import { pause, pauseForMotion, prefersReducedMotion } from '../parts/pause.ts';
import { type Still, stillsOf } from './stills.ts';

export interface Round {
  /** Of the revision that it was played under. */
  definition: SlotDefinition;
  spun: SlotSpun;
  /** The paid spin's, then each free spin's. */
  windows: ShownWindow[];
  /** For each window. */
  stills: Still[][];
}

export function roundOf(definition: SlotDefinition, spun: SlotSpun): Round {
  const { ordinary, free } = compile(definition);
  const windows = windowsOf(definition, spun);
  const stills = windows.map((window, spin) => stillsOf(window, spin > 0 ? free : ordinary.paid, spin > 0));
  return { definition, spun, windows, stills };
}

/** A moment in a round: which of its spins, how many reels of that spin have come to rest, and which of its stills. */
export interface Scene {
  round: Round;
  spin: number;
  stopped: number;
  still: number;
}

export const lastStillOf = (round: Round, spin: number) => (round.stills[spin]?.length ?? 1) - 1;

export const sceneAt = (round: Round, spin: number, still = lastStillOf(round, spin)): Scene => ({
  round,
  spin,
  stopped: Infinity,
  still,
});

export const stillIn = ({ round, spin, still }: Scene) => round.stills[spin]?.[still] as Still;
export const hasLanded = ({ stopped }: Scene) => stopped === Infinity;
export const isSpinOver = (scene: Scene) => hasLanded(scene) && scene.still === lastStillOf(scene.round, scene.spin);

const TURN_MS = 350;
const BETWEEN_REELS_MS = 150;
const AFTER_LOSS_MS = 700;
const AFTER_TRIGGER_MS = 2000;
const EACH_WIN_MS = 900;
const EACH_STILL_MS = 700;

/** A round that goes on by itself waits for this many wins of a spin, and no more. */
const MOST_WINS_WAITED_FOR = 4;

/** How long a spin stays on show when another follows by itself. */
export function showingMs(round: Round, spin = round.windows.length - 1): number {
  const { freeSpinsWon = 0, freeSpinsLeft = 0 } = round.windows[spin] ?? {};
  const { wins, totalCents } = stillIn(sceneAt(round, spin));
  const steps = wins.length > 1 && !prefersReducedMotion() ? Math.min(wins.length, MOST_WINS_WAITED_FOR) : 0;
  return Math.max(
    totalCents > 0 ? EACH_WIN_MS * (1.3 + steps) : AFTER_LOSS_MS,
    freeSpinsWon > 0 || (spin === 0 && freeSpinsLeft > 0) ? AFTER_TRIGGER_MS : 0,
  );
}

/** A still that adds to the win has more to read. These are no motion, so they are kept where that is reduced. */
const stillMs = ({ totalCents }: Still, before?: Still) =>
  totalCents > (before?.totalCents ?? 0) ? 1.3 * EACH_WIN_MS : EACH_STILL_MS;

export function usePlayback() {
  const [scene, setScene] = useState<Scene | null>(null);
  const cutShort = useRef(() => {});
  const isMounted = useRef(true);
  useEffect(
    () => () => {
      isMounted.current = false;
      cutShort.current();
    },
    [],
  );

  /** Resolves when the last spin has been shown, or at `skip`. */
  async function play(round: Round, from = 0): Promise<void> {
    let isOver = !isMounted.current;
    const skipped = new Promise<void>((resolve) => {
      cutShort.current = () => {
        isOver = true;
        resolve();
      };
    });
    async function show(next: Scene, until: () => Promise<void>): Promise<void> {
      if (isOver) return;
      setScene(next);
      await Promise.race([until(), skipped]);
    }
    for (const [spin, stills] of [...round.stills.entries()].slice(from)) {
      for (const stopped of round.definition.reels.keys())
        await show({ round, spin, stopped, still: 0 }, () =>
          pauseForMotion(stopped === 0 ? TURN_MS : BETWEEN_REELS_MS),
        );
      for (const [index, still] of stills.slice(0, -1).entries())
        await show(sceneAt(round, spin, index), () => pause(stillMs(still, stills[index - 1])));
      if (round.windows.length > 1) await show(sceneAt(round, spin), () => pause(showingMs(round, spin)));
    }
  }

  return { scene, play, skip: () => cutShort.current(), clear: () => setScene(null) };
}

/** Shows all the wins of a spin's last still, then each in turn, and then rests on all. Gives the one on show, or null for all. */
export function useEachWin(scene: Scene | null): number | null {
  const wins = scene && isSpinOver(scene) ? stillIn(scene).wins : [];
  const name = scene && wins.length > 1 && JSON.stringify([scene.round.spun.nonce, scene.spin, stillIn(scene).rows]);
  const [step, setStep] = useState<{ name: string; win: number } | null>(null);
  useEffect(() => {
    if (!name || prefersReducedMotion()) return;
    let win = 0;
    const timer = setInterval(() => {
      const isDone = win === wins.length;
      setStep(isDone ? null : { name, win: win++ });
      if (isDone) clearInterval(timer);
    }, EACH_WIN_MS);
    return () => {
      clearInterval(timer);
      setStep(null);
    };
  }, [name]);
  return step && step.name === name ? (wins[step.win] ?? null) : null;
}
