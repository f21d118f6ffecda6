/** The sounds of a theme that has no files: a few notes for each cue, on an imitated instrument. */
import type { Cue, Voice } from '../../../../domain/games/slot/theme.ts';

interface Instrument {
  /** Each as a multiple of the note's frequency, with its loudness. */
  partials: [ratio: number, gain: number][];
  attackS: number;
  decayS: number;
  /** The pitch starts at this share of the note's. */
  glide?: number;
}

// biome-ignore format: a table
const INSTRUMENTS: Record<Voice | 'drum', Instrument> = {
  bells: { partials: [[1, 0.6], [2.76, 0.25], [5.4, 0.1]], attackS: 0.003, decayS: 0.9 },
  marimba: { partials: [[1, 0.9], [4, 0.15]], attackS: 0.003, decayS: 0.35 },
  harp: { partials: [[1, 0.6], [2, 0.25], [3, 0.12]], attackS: 0.006, decayS: 0.7 },
  flute: { partials: [[1, 0.7], [2, 0.12]], attackS: 0.05, decayS: 0.5 },
  bubbles: { partials: [[1, 0.9]], attackS: 0.01, decayS: 0.25, glide: 0.55 },
  drum: { partials: [[1, 1], [2.3, 0.3]], attackS: 0.002, decayS: 0.12, glide: 2 },
};

/** Notes are degrees of a pentatonic scale from middle C, so any that overlap still agree. */
const TUNES: Record<Cue, { notes: number[]; gapS: number; gain: number; isDrum?: boolean }> = {
  spin: { notes: [0, 2], gapS: 0.06, gain: 0.07 },
  stop: { notes: [-5], gapS: 0, gain: 0.22, isDrum: true },
  suspense: { notes: [2, 3, 2, 3, 3, 4, 3, 4, 4, 5, 4, 5], gapS: 0.095, gain: 0.07 },
  burst: { notes: [0, -2], gapS: 0.04, gain: 0.16, isDrum: true },
  land: { notes: [7], gapS: 0, gain: 0.13 },
  win: { notes: [5, 7, 8, 10], gapS: 0.08, gain: 0.15 },
  bigWin: { notes: [0, 2, 3, 5, 2, 3, 5, 7, 3, 5, 7, 8, 5, 7, 8, 10, 8, 10, 12, 10], gapS: 0.12, gain: 0.16 },
  bonus: { notes: [3, 5, 7, 8, 7, 8, 10], gapS: 0.14, gain: 0.16 },
};

const SEMITONES = [0, 2, 4, 7, 9];
const MIDDLE_C_HZ = 261.63;

function frequencyOf(degree: number): number {
  const octave = Math.floor(degree / SEMITONES.length);
  return MIDDLE_C_HZ * 2 ** (octave + (SEMITONES[degree - octave * SEMITONES.length] ?? 0) / 12);
}

/** `rise` lifts the tune by that many degrees. */
export function synthesize(out: AudioNode, cue: Cue, voice: Voice, rise: number): void {
  const { context } = out;
  const { notes, gapS, gain, isDrum } = TUNES[cue];
  const { partials, attackS, decayS, glide = 1 } = INSTRUMENTS[isDrum ? 'drum' : voice];
  for (const [index, degree] of notes.entries()) {
    const startS = context.currentTime + index * gapS;
    for (const [ratio, loudness] of partials) {
      const hertz = frequencyOf(degree + rise) * ratio;
      const tone = new OscillatorNode(context);
      tone.frequency.setValueAtTime(hertz * glide, startS).exponentialRampToValueAtTime(hertz, startS + 0.06);
      const envelope = new GainNode(context, { gain: 0 });
      envelope.gain
        .setValueAtTime(0, startS)
        .linearRampToValueAtTime(gain * loudness, startS + attackS)
        .exponentialRampToValueAtTime(0.0001, startS + attackS + decayS);
      tone.connect(envelope).connect(out);
      tone.start(startS);
      tone.stop(startS + attackS + decayS);
    }
  }
}
