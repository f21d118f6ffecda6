/** A game's sounds: its theme's files, or else the tunes of `synth.ts`. A browser allows none before the first press. */

import { useEffect, useMemo } from 'preact/hooks';
import * as z from 'zod';
import { assetUrl } from '../../../../domain/games/slot/assets.ts';
import type { Cue, Theme } from '../../../../domain/games/slot/theme.ts';
import { shared, useShared } from '../../house/shared.ts';
import { cheerOf, isAhead } from './round.ts';
import { isInBonus, type Scene } from './scenes.ts';
import { synthesize } from './synth.ts';

const muted = shared('muted', z.boolean());

/** Past this a tune would be shrill. */
const MOST_RISE = 5;

const ACT_CUES: Partial<Record<Scene['act'], Cue>> = {
  land: 'stop',
  tumble: 'stop',
  respin: 'stop',
  burst: 'burst',
  spin: 'spin',
  wheel: 'suspense',
  open: 'bonus',
};

/** The sound of a scene, and how far to raise it. One that has not paid more than the stake never has a win's. */
export function cueOf(scene: Scene, before: Scene | null): [Cue, number] | null {
  const { act, round, spin, stopped, roundCents, step } = scene;
  if (act === 'turn') return scene.isSlow ? ['suspense', 0] : stopped > 0 ? ['stop', 0] : spin > 0 ? ['spin', 0] : null;
  if (act === 'finale') return cheerOf(round) ? ['bigWin', 0] : isAhead(round) ? ['win', 0] : null;
  const earlierCents = before?.round === round ? before.roundCents : 0;
  if (roundCents > earlierCents && isAhead(round, roundCents))
    return ['win', Math.min(scene.sums.length - 1, MOST_RISE)];
  const isNew = act === 'mystery' || act === 'expand' || act === 'hold' || (act === 'respin' && step.cells.length > 0);
  if (isNew) return ['land', 0];
  return ACT_CUES[act] ? [ACT_CUES[act], 0] : null;
}

class Speaker {
  private context: AudioContext | null = null;
  private readonly files = new Map<string, AudioBuffer>();
  private music: { file: AudioBuffer; source: AudioBufferSourceNode } | null = null;
  private playsBonusMusic = false;
  private last: Scene | null = null;

  constructor(private readonly sounds: NonNullable<Theme['sounds']>) {}

  play(cue: Cue, rise = 0): void {
    if (muted.read() || document.hidden || !navigator.userActivation?.hasBeenActive) return;
    this.context ??= this.open();
    void this.context.resume();
    const file = this.files.get(this.sounds[cue] ?? '');
    if (file) this.start(file, false);
    else synthesize(this.context.destination, cue, this.sounds.voice ?? 'bells', rise);
    this.keepMusic();
  }

  onScene = (scene: Scene, isOver = false): void => {
    const cue = cueOf(scene, this.last);
    this.last = scene;
    this.playsBonusMusic = !isOver && isInBonus(scene);
    if (cue) this.play(...cue);
    else this.keepMusic();
  };

  /** Ends all sound at once. The next cue starts it again. */
  silence = (): void => {
    void this.context?.close();
    this.context = this.music = null;
  };

  private open(): AudioContext {
    const context = new AudioContext();
    const { voice, ...named } = this.sounds;
    for (const name of new Set(Object.values(named))) {
      if (!name || this.files.has(name)) continue;
      fetch(assetUrl(name))
        .then(async (answer) => this.files.set(name, await context.decodeAudioData(await answer.arrayBuffer())))
        .then(() => this.keepMusic())
        // A cue whose file is missing or unreadable keeps its tune.
        .catch(() => {});
    }
    return context;
  }

  private keepMusic(): void {
    const { music = '', bonusMusic = music } = this.sounds;
    const file = this.files.get(this.playsBonusMusic ? bonusMusic : music);
    if (!this.context || file === this.music?.file) return;
    this.music?.source.stop();
    this.music = file ? { file, source: this.start(file, true) } : null;
  }

  private start(buffer: AudioBuffer, loop: boolean): AudioBufferSourceNode {
    const context = this.context as AudioContext;
    const source = new AudioBufferSourceNode(context, { buffer, loop });
    source.connect(context.destination);
    source.start();
    return source;
  }
}

export type Sound = ReturnType<typeof useSound>;

/** The mute is the whole browser's, so it holds in every game and tab, and after a reload. */
export function useSound({ sounds = {} }: Theme = {}) {
  const speaker = useMemo(() => new Speaker(sounds), [JSON.stringify(sounds)]);
  const isMuted = useShared(muted) ?? false;
  useEffect(() => {
    document.addEventListener('visibilitychange', speaker.silence);
    return () => {
      document.removeEventListener('visibilitychange', speaker.silence);
      speaker.silence();
    };
  }, [speaker, isMuted]);
  return { isMuted, toggle: () => muted.write(!isMuted), press: () => speaker.play('spin'), onScene: speaker.onScene };
}
