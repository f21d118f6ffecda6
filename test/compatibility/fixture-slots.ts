import { randomSlots } from '../support/random-slots.ts';
import { ORCHARD } from '../support/slots.ts';

const CUES = ['music', 'bonusMusic', 'spin', 'stop', 'suspense', 'burst', 'land', 'win', 'bigWin', 'bonus'];

export const DRESSED_ORCHARD = {
  $schema: 'slot.schema.json',
  ...ORCHARD,
  theme: {
    backdrop: 'assets/orchard.png',
    bonusBackdrop: 'assets/orchard at night.webp',
    colors: { cabinet: '#1c5fb0', bonus: '#b01c5f', trim: '#ffd700', reels: '#101010' },
    sounds: { voice: 'harp', ...Object.fromEntries(CUES.map((cue) => [cue, `assets/${cue}.ogg`])) },
    jackpots: [{ name: 'Grand', coins: 50 }],
  },
  meta: { studio: 'Acme', tags: ['fruit', 1, null] },
};

/** By id. Between them they have every field of a definition, and every way to pay. */
export function fixtureSlots() {
  const random = randomSlots('any', 60);
  const chosen = new Set([
    ...random.slice(0, 5),
    random.find(({ lines }) => lines === 'ways'),
    random.find(({ freeSpins }) => 'rows' in freeSpins),
    random.find(({ holdAndWin }) => holdAndWin?.fullCoins),
    random.find(({ multiplier }) => multiplier),
  ]);
  return { orchard: DRESSED_ORCHARD, ...Object.fromEntries([...chosen].map((slot, at) => [`mixed-${at}`, slot])) };
}
