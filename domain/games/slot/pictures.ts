import { SYMBOLS } from '../reels.ts';
import { isAsset } from './assets.ts';

/** The pictures that the pages ship, each as `art/<name>.svg`. Published slots name them, so none is ever removed. */
export const PICTURES = [
  ...SYMBOLS.map((symbol) => symbol.toLowerCase()),
  ...['lantern', 'firework', 'moon', 'koi', 'fan', 'drum', 'teapot', 'blossom'],
  ...['octopus', 'pearl', 'chest', 'turtle', 'clownfish', 'jellyfish', 'starfish', 'coral'],
  ...['bee', 'honey', 'peach', 'apple', 'pear', 'plum', 'blueberries', 'acorn', 'leaf', 'clover'],
  ...['coin', 'crown', 'ring', 'watch', 'key', 'thimble', 'button'],
  ...['cloud', 'swallow', 'spyglass', 'windmill', 'kite', 'pinwheel', 'paper-plane'],
  // These bear the word WILD or BONUS.
  ...['lantern-wild', 'octopus-wild', 'magpie-wild', 'balloon-wild', 'sun-wild'],
  ...['firework-bonus', 'pearl-bonus', 'tree-bonus', 'nest-bonus', 'compass-bonus'],
];

/** Likewise, each as `art/backdrops/<name>.svg`. They come in pairs, for a game and for its bonus. */
export const BACKDROPS = [
  ...['festival', 'fireworks', 'reef', 'abyss', 'orchard', 'orchard-dusk'],
  ...['rooftops', 'treasure-nest', 'valley', 'above-clouds'],
];

/** A flag, a keycap, or pictographs joined into one. It checks the shape, so a later emoji passes on any engine. */
const EMOJI =
  /^(\p{Regional_Indicator}{2}|[\d#*]\uFE0F?\u20E3|\p{Extended_Pictographic}(\uFE0F|\p{Emoji_Modifier}|[\u{E0020}-\u{E007F}]|\u200D\p{Extended_Pictographic})*)$/u;

export function isPicture(picture: string): boolean {
  return PICTURES.includes(picture) || isAsset(picture, 'image') || EMOJI.test(picture);
}
