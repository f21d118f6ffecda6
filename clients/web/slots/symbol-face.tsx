import { useState } from 'preact/hooks';
import { assetUrl, isAsset } from '../../../domain/games/slot/assets.ts';
import type { SlotDefinition } from '../../../domain/games/slot/definition.ts';
import { PICTURES } from '../../../domain/games/slot/pictures.ts';

/** Successive symbols get hues that are far apart, however many there are. */
const GOLDEN_ANGLE = 137.5;

/** A longer name is broken into lines, and a very long one is cut. */
const [LINE_LETTERS, MOST_LINES] = [7, 3];

/** When each picture last failed to load. A missing one is not asked for by every cell, and a cut line heals. */
const failedAtMs = new Map<string, number>();
const RETRY_MS = 30_000;

export function symbolName({ symbols }: SlotDefinition, symbol: number): string {
  return symbols[symbol]?.name || symbols[symbol]?.id || '';
}

export const symbolIndex = ({ symbols }: SlotDefinition, id: string | undefined) =>
  symbols.findIndex((symbol) => symbol.id === id);

/** Of a symbol, or of a group, which has only its id. */
export const idName = (definition: SlotDefinition, id: string) =>
  symbolName(definition, symbolIndex(definition, id)) || id;

/** A picture, an emoji, or else the name on a coloured tile. It scales to whatever box it is given. */
export function SymbolFace({ definition, symbol }: { definition: SlotDefinition; symbol: number }) {
  const { picture = '' } = definition.symbols[symbol] ?? {};
  const name = symbolName(definition, symbol);
  const src = PICTURES.includes(picture) ? `/art/${picture}.svg` : isAsset(picture, 'image') && assetUrl(picture);
  const [, setFailures] = useState(0);
  if (src && Date.now() - (failedAtMs.get(src) ?? 0) > RETRY_MS) {
    const onError = () => {
      failedAtMs.set(src, Date.now());
      setFailures((count) => count + 1);
    };
    return <img class="face" src={src} alt={name} draggable={false} onError={onError} />;
  }
  return (
    <svg class="face" viewBox="0 0 64 64" role="img" aria-label={name}>
      {picture && !src ? (
        <text x={32} y={34} font-size={48}>
          {picture}
        </text>
      ) : (
        <NameTile name={name} hue={symbol * GOLDEN_ANGLE} />
      )}
    </svg>
  );
}

function NameTile({ name, hue }: { name: string; hue: number }) {
  const lines = name
    .split(/\s+/)
    .flatMap((word) => {
      const letters = [...word];
      const length = Math.ceil(letters.length / Math.ceil(letters.length / LINE_LETTERS));
      return word.match(new RegExp(`.{1,${length || 1}}`, 'gu')) ?? [];
    })
    .slice(0, MOST_LINES);
  const size = Math.min(40, 50 / lines.length, ...lines.map((line) => 84 / [...line].length));
  return (
    <g class="name-tile">
      <rect x={3} y={3} width={58} height={58} rx={12} fill={`hsl(${hue} 65% 31%)`} />
      {lines.map((line, index) => (
        <text key={index} x={32} y={32 + (index - (lines.length - 1) / 2) * size} font-size={size}>
          {line}
        </text>
      ))}
    </g>
  );
}
