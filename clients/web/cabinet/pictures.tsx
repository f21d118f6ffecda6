import { SYMBOLS } from '../../../domain/games/reels.ts';

/** The size of the drawings. Style sheets scale them where a screen needs another. */
const PIXELS = 64;

export function SymbolPicture({ symbol }: { symbol: number }) {
  const word = SYMBOLS[symbol]?.toLowerCase();
  return <img src={`/art/${word}.svg`} alt={word} width={PIXELS} height={PIXELS} draggable={false} />;
}

/** Always stands beside the prize's name, which is the house's to choose. */
export function PrizePicture({ prize }: { prize: number }) {
  return <img class="prize-picture" src={`/art/prize${prize}.svg`} alt="" width={PIXELS} height={PIXELS} />;
}
