import type { SlotDefinition } from '../../../../domain/games/slot/definition.ts';
import { dollars } from '../../../../domain/money.ts';
import type { Tile } from '../show/tiles.ts';
import { SymbolFace } from '../symbol-face.tsx';

interface TileCellProps {
  definition: SlotDefinition;
  tile: Tile;
  row: number;
  isLit: boolean;
  coinCents: number | undefined;
}

/** A symbol in its place on a reel, with its multiplier or its prize. */
export function TileCell({ definition, tile, row, isLit, coinCents = 1 }: TileCellProps) {
  const { symbol, multiplier, cents, cameBy, fell } = tile;
  const jackpot = definition.theme?.jackpots?.find(({ coins }) => coins * coinCents === cents);
  const prize = typeof cents === 'number' && (jackpot?.name ?? dollars(cents));
  const value = prize || (multiplier && `×${multiplier}`);
  return (
    <div class={`cell by-${cameBy ?? 'land'}${isLit ? ' lit' : ''}`} style={{ '--row': row, '--fell': fell }}>
      <SymbolFace definition={definition} symbol={symbol} />
      {value && (
        <b
          class={`cell-value ${jackpot ? 'prize jackpot' : prize ? 'prize' : 'times'}`}
          style={{ '--letters': value.length }}
        >
          {value}
        </b>
      )}
    </div>
  );
}
