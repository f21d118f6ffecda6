import type { Cell, SlotWin } from '../../../domain/games/shown.ts';
import type { SlotDefinition } from '../../../domain/games/slot/definition.ts';
import { SymbolFace } from './symbol-face.tsx';
import { lineIndexOf } from './win-words.ts';

interface SlotReelsProps {
  definition: SlotDefinition;
  /** Rows of indexes into the definition's symbols. */
  rows?: number[][] | undefined;
  /** How many reels have come to rest, from the left. */
  stopped?: number;
  expandedReels?: number[];
  wins?: SlotWin[];
  /** Cells to light besides those of the wins. */
  alsoLit?: Cell[];
}

/** A turning reel loops over this many windows, and then has the first again so that the loop has no seam. */
const LOOP_WINDOWS = 7;

const indexOf = ({ symbols }: SlotDefinition, id: string | undefined) => symbols.findIndex((it) => it.id === id);

/** Shown before the first round: each reel a little further along its strip than the last. */
function restingRows(definition: SlotDefinition): number[][] {
  return Array.from({ length: definition.rows }, (_, row) =>
    definition.reels.map((strip, reel) => indexOf(definition, strip[(reel * 3 + row) % strip.length])),
  );
}

export function SlotReels(props: SlotReelsProps) {
  const { definition, rows = restingRows(definition), stopped = Infinity } = props;
  const { expandedReels = [], wins = [], alsoLit = [] } = props;
  const lit = new Set([...wins.flatMap(({ cells }) => cells), ...alsoLit].map(String));
  const shape = { '--reels': definition.reels.length, '--rows': definition.rows };
  return (
    <div class={lit.size > 0 ? 'slot-reels has-win' : 'slot-reels'} style={shape}>
      {definition.reels.map((strip, reel) => {
        const isExpanded = expandedReels.includes(reel);
        const symbols = rows.map((row) => (isExpanded ? indexOf(definition, definition.wild?.symbol) : row[reel]));
        return (
          <div key={reel} class={isExpanded ? 'slot-reel expanded' : 'slot-reel'}>
            {reel < stopped ? (
              symbols.map((symbol = 0, row) => (
                <div key={row} class={lit.has(`${row},${reel}`) ? 'cell lit' : 'cell'}>
                  <SymbolFace definition={definition} symbol={symbol} />
                </div>
              ))
            ) : (
              <TurningStrip definition={definition} strip={strip} place={reel * 3} />
            )}
          </div>
        );
      })}
      <PayLines definition={definition} wins={wins} />
    </div>
  );
}

function TurningStrip({ definition, strip, place }: { definition: SlotDefinition; strip: string[]; place: number }) {
  const loop = LOOP_WINDOWS * definition.rows;
  return (
    <div class="strip" aria-hidden="true" style={{ '--place': place }}>
      {Array.from({ length: loop + definition.rows }, (_, stop) => (
        <SymbolFace
          key={stop}
          definition={definition}
          symbol={indexOf(definition, strip[(stop % loop) % strip.length])}
        />
      ))}
    </div>
  );
}

/** More lines than this at once would hide the symbols. The cells are lit all the same. */
const MOST_LINES_DRAWN = 8;

function PayLines({ definition: { lines, reels, rows }, wins }: { definition: SlotDefinition; wins: SlotWin[] }) {
  const won = wins.flatMap((win) => lineIndexOf(win) ?? []);
  if (lines === 'ways' || won.length === 0 || won.length > MOST_LINES_DRAWN) return null;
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
