import { type Line, SYMBOLS } from '../../../domain/games/reels.ts';
import type { Cell } from '../../../domain/games/shown.ts';
import { dollars } from '../../../domain/money.ts';
import { SymbolPicture } from './pictures.tsx';

interface ReelsProps {
  rows: Line[];
  /** How many columns have come to rest, from the left. */
  stopped?: number;
  /** The cells that won. */
  lit?: Cell[];
}

/** The first symbol again at the end, so that the loop has no seam. */
const STRIP = [...SYMBOLS.keys(), 0];

export function Reels({ rows, stopped = Infinity, lit = [] }: ReelsProps) {
  const isLit = (row: number, column: number) => lit.some((cell) => cell[0] === row && cell[1] === column);
  return (
    <div class={lit.length > 0 ? 'reels has-win' : 'reels'}>
      {rows.flatMap((line, row) =>
        line.map((symbol, column) => (
          <div key={`${row} ${column}`} class={isLit(row, column) ? 'reel lit' : 'reel'}>
            {column < stopped ? (
              <SymbolPicture symbol={symbol} />
            ) : (
              <div class="strip" aria-hidden="true" style={{ '--place': row * 2 + column * 3 }}>
                {STRIP.map((passing, place) => (
                  <SymbolPicture key={place} symbol={passing} />
                ))}
              </div>
            )}
          </div>
        )),
      )}
    </div>
  );
}

interface Award {
  name: string;
  /** Null stands for any symbol. */
  symbols: (number | null)[];
  note?: string;
  cents: number;
}

/** The pay table of a game with three reels. */
export function Awards({ awards }: { awards: Award[] }) {
  return (
    <ul class="pay-table">
      {awards.map(({ name, symbols, note, cents }) => (
        <li key={name}>
          <span class="pattern" aria-hidden="true">
            {symbols.map((symbol, place) => (
              <span key={place}>{symbol !== null && <SymbolPicture symbol={symbol} />}</span>
            ))}
          </span>
          <span>
            {name} {note && <small>{note}</small>}
          </span>
          <strong>{dollars(cents)}</strong>
        </li>
      ))}
    </ul>
  );
}

/** For a screen reader, which hears the result but does not see the reels stop. */
export function ReelsInWords({ rows }: { rows: Line[] }) {
  const words = rows.map((line) => line.map((symbol) => SYMBOLS[symbol]?.toLowerCase()).join(', '));
  return <span class="unseen">{words.join('; ')}. </span>;
}
