/** A game's colours and backdrop. */
import { assetUrl } from '../../../domain/games/slot/assets.ts';
import type { SlotDefinition } from '../../../domain/games/slot/definition.ts';
import { BACKDROPS } from '../../../domain/games/slot/pictures.ts';

const TONES = ['blue', 'green', 'teal', 'red', 'violet'] as const;

/** The class that colours a cabinet whose theme does not. */
function toneOf(name: string): (typeof TONES)[number] {
  return TONES[[...name].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % TONES.length] ?? 'red';
}

/** For the element that holds a game. */
export function themed({ name, theme }: Pick<SlotDefinition, 'name' | 'theme'>, ...classes: (string | false)[]) {
  const { cabinet, bonus, trim, reels } = theme?.colors ?? {};
  return {
    class: ['themed', toneOf(name), ...classes].filter(Boolean).join(' '),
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
