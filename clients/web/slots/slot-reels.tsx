import type { Cell, Rows, SlotWin } from '../../../domain/games/shown.ts';
import type { SlotDefinition } from '../../../domain/games/slot/definition.ts';
import type { SpinRules } from '../../../domain/games/slot/schema.ts';
import { tallestOf } from '../../../domain/games/slot/schema.ts';
import { SymbolFace, symbolIndex } from './symbol-face.tsx';
import { lineIndexOf } from './win-words.ts';

interface SlotReelsProps {
  definition: SlotDefinition;
  /** Of the spin on show. The paid spin's by default. */
  rules?: SpinRules;
  /** Rows of indexes into the definition's symbols. */
  rows?: Rows | undefined;
  /** The multiplier or the prize to write on a cell. */
  valueAt?(row: number, reel: number, symbol: number): string | null;
  /** How many reels have come to rest, from the left. */
  stopped?: number;
  expandedReels?: number[];
  wins?: SlotWin[];
  /** Cells to light besides those of the wins. */
  alsoLit?: Cell[];
}

/** A turning reel loops over this many windows, and then has the first again so that the loop has no seam. */
const LOOP_WINDOWS = 7;

/** Shown before the first round: each reel a little further along its strip than the last. */
function restingRows(definition: SlotDefinition): Rows {
  const heights = tallestOf(definition);
  return Array.from({ length: Math.max(...heights) }, (_, row) =>
    definition.reels.map((strip, reel) =>
      row < (heights[reel] ?? 0) ? symbolIndex(definition, strip[(reel * 3 + row) % strip.length]) : null,
    ),
  );
}

export function SlotReels(props: SlotReelsProps) {
  const { definition, rules = definition, rows = restingRows(definition), stopped = Infinity } = props;
  const { expandedReels = [], wins = [], alsoLit = [], valueAt } = props;
  const lit = new Set([...wins.flatMap(({ cells }) => cells), ...alsoLit].map(String));
  const tallest = tallestOf(rules);
  const shape = { '--reels': tallest.length, '--rows': Math.max(...tallest) };
  return (
    <div class={lit.size > 0 ? 'slot-reels has-win' : 'slot-reels'} style={shape}>
      {rules.reels.map((strip, reel) => {
        const symbols = rows.flatMap((row) => row[reel] ?? []);
        // A reel's height is part of the outcome, so it turns at its tallest.
        const height = reel < stopped ? symbols.length : (tallest[reel] ?? 0);
        return (
          <div
            key={reel}
            class={expandedReels.includes(reel) ? 'slot-reel expanded' : 'slot-reel'}
            style={{ '--height': height }}
          >
            {reel < stopped ? (
              symbols.map((symbol, row) => {
                const value = valueAt?.(row, reel, symbol);
                return (
                  <div key={row} class={lit.has(`${row},${reel}`) ? 'cell lit' : 'cell'}>
                    <SymbolFace definition={definition} symbol={symbol} />
                    {value && (
                      <b class="cell-value" style={{ '--letters': value.length }}>
                        {value}
                      </b>
                    )}
                  </div>
                );
              })
            ) : (
              <TurningStrip definition={definition} strip={strip} height={height} place={reel * 3} />
            )}
          </div>
        );
      })}
      <PayLines rules={rules} wins={wins} />
    </div>
  );
}

interface TurningStripProps {
  definition: SlotDefinition;
  strip: string[];
  height: number;
  place: number;
}

function TurningStrip({ definition, strip, height, place }: TurningStripProps) {
  const loop = LOOP_WINDOWS * height;
  return (
    <div class="strip" aria-hidden="true" style={{ '--place': place }}>
      {Array.from({ length: loop + height }, (_, stop) => (
        <SymbolFace
          key={stop}
          definition={definition}
          symbol={symbolIndex(definition, strip[(stop % loop) % strip.length])}
        />
      ))}
    </div>
  );
}

/** More lines than this at once would hide the symbols. The cells are lit all the same. */
const MOST_LINES_DRAWN = 8;

function PayLines({ rules, wins }: { rules: SpinRules; wins: SlotWin[] }) {
  const { lines, reels } = rules;
  const rows = Math.max(...tallestOf(rules));
  const won = [...new Set(wins.flatMap((win) => lineIndexOf(win) ?? []))];
  if (!Array.isArray(lines) || won.length === 0 || won.length > MOST_LINES_DRAWN) return null;
  return (
    <svg class="win-lines" viewBox={`0 0 ${reels.length} ${rows}`} preserveAspectRatio="none" aria-hidden="true">
      {won.map((index) => {
        const points = lines[index]?.map((row, reel) => `${reel + 0.5},${row + 0.5}`).join(' ');
        return (
          <g key={index} style={{ '--line': `hsl(${(40 + index * 67) % 360} 95% 68%)` }}>
            <polyline points={points} />
            <polyline points={points} />
          </g>
        );
      })}
    </svg>
  );
}
