import type { SlotDefinition } from '../../../domain/games/slot/definition.ts';
import { PICTURES } from '../../../domain/games/slot/pictures.ts';

/** Successive symbols get hues that are far apart, however many there are. */
const GOLDEN_ANGLE = 137.5;

/** A longer id takes two lines. */
const ID_LINE_LENGTH = 6;

export function symbolName({ symbols }: SlotDefinition, symbol: number): string {
  return symbols[symbol]?.name || symbols[symbol]?.id || '';
}

export const symbolIndex = ({ symbols }: SlotDefinition, id: string | undefined) =>
  symbols.findIndex((symbol) => symbol.id === id);

/** Of a symbol, or of a group, which has only its id. */
export const idName = (definition: SlotDefinition, id: string) =>
  symbolName(definition, symbolIndex(definition, id)) || id;

/** A shipped picture, an emoji, or the id on a coloured tile. It scales to whatever box it is given. */
export function SymbolFace({ definition, symbol }: { definition: SlotDefinition; symbol: number }) {
  const { id = '', picture } = definition.symbols[symbol] ?? {};
  const name = symbolName(definition, symbol);
  if (picture && PICTURES.includes(picture))
    return <img class="face" src={`/art/${picture}.svg`} alt={name} draggable={false} />;
  return (
    <svg class="face" viewBox="0 0 64 64" role="img" aria-label={name}>
      {picture ? (
        <text x={32} y={34} font-size={48}>
          {picture}
        </text>
      ) : (
        <IdTile id={id} hue={symbol * GOLDEN_ANGLE} />
      )}
    </svg>
  );
}

function IdTile({ id, hue }: { id: string; hue: number }) {
  const length = id.length > ID_LINE_LENGTH ? Math.ceil(id.length / 2) : id.length;
  const lines = [id.slice(0, length), id.slice(length)].filter(Boolean);
  const size = Math.min(40, 84 / length);
  return (
    <g class="id-tile">
      <rect x={3} y={3} width={58} height={58} rx={12} fill={`hsl(${hue} 65% 31%)`} />
      {lines.map((line, index) => (
        <text key={index} x={32} y={32 + (index - (lines.length - 1) / 2) * size} font-size={size}>
          {line}
        </text>
      ))}
    </g>
  );
}
