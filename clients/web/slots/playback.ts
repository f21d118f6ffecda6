/** Plays out a round that is already stored. Nothing here decides anything, so it is safe to cut short. */
import { useEffect, useRef, useState } from 'preact/hooks';
import type { ShownWindow } from '../../../domain/games/shown.ts';
import type { SlotDefinition } from '../../../domain/games/slot/definition.ts';
import { windowsOf } from '../../../domain/games/slot/windows.ts';
import type { SlotSpun } from '../../../domain/player/spun.ts';
import { pause, pauseForMotion, prefersReducedMotion } from '../parts/pause.ts';

export interface Round {
  /** Of the revision that it was played under. */
  definition: SlotDefinition;
  spun: SlotSpun;
  /** The paid spin's, then each free spin's. */
  windows: ShownWindow[];
}

export const roundOf = (definition: SlotDefinition, spun: SlotSpun): Round => ({
  definition,
  spun,
  windows: windowsOf(definition, spun),
});

/** A moment in a round: which of its spins, and how many reels of that spin have come to rest. */
export interface Scene {
  round: Round;
  spin: number;
  stopped: number;
}

export const sceneAt = (round: Round, spin: number): Scene => ({ round, spin, stopped: Infinity });

const TURN_MS = 350;
const BETWEEN_REELS_MS = 150;
const AFTER_LOSS_MS = 700;
const AFTER_TRIGGER_MS = 2000;
const EACH_WIN_MS = 900;

/** A round that goes on by itself waits for this many wins of a spin, and no more. */
const MOST_WINS_WAITED_FOR = 4;

/** How long a spin stays on show when another follows by itself. */
export function showingMs({ wins, freeSpinsWon }: ShownWindow): number {
  const steps = wins.length > 1 && !prefersReducedMotion() ? Math.min(wins.length, MOST_WINS_WAITED_FOR) : 0;
  return Math.max(
    wins.length > 0 ? EACH_WIN_MS * (1.3 + steps) : AFTER_LOSS_MS,
    freeSpinsWon > 0 ? AFTER_TRIGGER_MS : 0,
  );
}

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

  /** Resolves when the last spin has landed, or at `skip`. */
  async function play(round: Round, from = 0): Promise<void> {
    let isOver = !isMounted.current;
    const skipped = new Promise<void>((resolve) => {
      cutShort.current = () => {
        isOver = true;
        resolve();
      };
    });
    async function show(spin: number, stopped: number, until: () => Promise<void>): Promise<void> {
      if (isOver) return;
      setScene({ round, spin, stopped });
      await Promise.race([until(), skipped]);
    }
    for (const [spin, window] of [...round.windows.entries()].slice(from)) {
      for (const stopped of round.definition.reels.keys())
        await show(spin, stopped, () => pauseForMotion(stopped === 0 ? TURN_MS : BETWEEN_REELS_MS));
      if (round.windows.length > 1) await show(spin, Infinity, () => pause(showingMs(window)));
    }
  }

  return { scene, play, skip: () => cutShort.current(), clear: () => setScene(null) };
}

/** Shows all of a spin's wins, then each in turn, and then rests on all. Gives the one on show, or null for all. */
export function useEachWin(scene: Scene | null): number | null {
  const window = scene?.stopped === Infinity ? scene.round.windows[scene.spin] : undefined;
  const name = window && JSON.stringify([scene?.round.spun.nonce, scene?.spin, window.stops]);
  const [step, setStep] = useState<{ name: string | undefined; win: number } | null>(null);
  useEffect(() => {
    if (!window || window.wins.length < 2 || prefersReducedMotion()) return;
    let win = 0;
    const timer = setInterval(() => {
      const isDone = win === window.wins.length;
      setStep(isDone ? null : { name, win: win++ });
      if (isDone) clearInterval(timer);
    }, EACH_WIN_MS);
    return () => {
      clearInterval(timer);
      setStep(null);
    };
  }, [name]);
  return step && step.name === name ? step.win : null;
}
