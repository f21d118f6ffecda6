/** A game's colours and backdrop. */
import { assetUrl } from '../../../domain/games/slot/assets.ts';
import type { SlotDefinition } from '../../../domain/games/slot/definition.ts';
import { BACKDROPS } from '../../../domain/games/slot/pictures.ts';
import { sum } from '../../../domain/sum.ts';
import { isInBonus, type Scene } from './show/scenes.ts';

const TONES = ['blue', 'green', 'teal', 'red', 'violet'];

/** The class that colours a cabinet whose theme does not. */
const toneOf = (name: string) => TONES[sum([...name].map((letter) => letter.charCodeAt(0))) % TONES.length];

/** For the element that holds a game. It has the bonus's colours while a scene of the bonus is `playing`. */
export function themed({ name, theme }: Pick<SlotDefinition, 'name' | 'theme'>, kind = '', playing?: Scene | null) {
  const { cabinet, bonus, trim, reels } = theme?.colors ?? {};
  return {
    class: ['themed', toneOf(name), kind, playing && isInBonus(playing) && 'in-bonus'].filter(Boolean).join(' '),
    style: { '--paint': cabinet, '--bonus': bonus, '--trim': trim, '--reel-ground': reels },
  };
}

/** As a background, so that a file which is missing leaves only the colour. The bonus's fades in over the other. */
export function Backdrop({ definition: { theme = {} } }: { definition: SlotDefinition }) {
  const image = (name?: string) =>
    name && `url("${BACKDROPS.includes(name) ? `/art/backdrops/${name}.svg` : assetUrl(name)}")`;
  return (
    <div class="backdrop" style={{ backgroundImage: image(theme.backdrop) }}>
      {theme.bonusBackdrop && <div style={{ backgroundImage: image(theme.bonusBackdrop) }} />}
    </div>
  );
}
