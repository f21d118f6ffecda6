/** The reels of any slot: at rest on a window, turning, or as a scene has them. */
import { useRef } from 'preact/hooks';
import type { Rows } from '../../../domain/games/shown.ts';
import type { SlotDefinition } from '../../../domain/games/slot/definition.ts';
import { tallestOf } from '../../../domain/games/slot/schema.ts';
import { dollars } from '../../../domain/money.ts';
import { cellsOn, shapeOf } from './glass/shape.ts';
import { WinMarks } from './glass/win-marks.tsx';
import type { Scene, WinSum } from './show/scenes.ts';
import { columnOf, hasCell, type Tile, type Tiles, tilesOf } from './show/tiles.ts';
import { SymbolFace, symbolIndex } from './symbol-face.tsx';

interface SlotReelsProps {
  definition: SlotDefinition;
  scene?: Scene | null;
  /** The one win of the scene to show. By default all are. */
  win?: WinSum | null;
  /** Without a scene: a window to rest on, or whether the reels turn. */
  rows?: Rows | undefined;
  isTurning?: boolean;
}

/** Shown before the first round: each reel a little further along its strip than the last. */
function restingTiles(definition: SlotDefinition): Tiles {
  return tallestOf(definition).map((height, reel) =>
    columnOf(stopsOf(definition, definition.reels[reel] ?? [], reel * 3, height)),
  );
}

const stopsOf = (definition: SlotDefinition, strip: string[], from: number, count: number) =>
  Array.from({ length: count }, (_, at) => symbolIndex(definition, strip.at((from + at) % strip.length)));

export function SlotReels({ definition, scene = null, win = null, rows, isTurning = false }: SlotReelsProps) {
  const shape = shapeOf(definition, scene);
  const tiles = scene?.tiles ?? (rows ? tilesOf(rows) : restingTiles(definition));
  const stopped = scene?.stopped ?? (isTurning ? 0 : Infinity);
  // A reel that starts to turn carries off what it showed.
  const shown = useRef<Tiles>([]);
  shown.current = tiles.map((column, reel) => (reel < stopped ? column : (shown.current[reel] ?? [])));

  const wins = win ? [win] : (scene?.standing ?? []);
  const lit = [...wins.flatMap(({ win }) => win.cells), ...((!win && scene?.marked) || [])];
  const isLanding = scene?.act === 'turn' || scene?.act === 'land';
  const coinCents = scene?.round.spun.coinCents ?? 1;
  const isHolding = scene !== null && scene.respinsLeft !== null;
  const classes = [
    `slot-reels act-${scene?.act ?? 'none'}`,
    !isLanding && lit.length > 0 && 'has-win',
    isHolding && 'holding',
  ];

  /** A symbol in its place on a reel, with its multiplier or its prize. */
  function cell({ key, symbol, multiplier, cents, cameBy = 'land', fell }: Tile, row: number, reel: number) {
    const jackpot = definition.theme?.jackpots?.find(({ coins }) => coins * coinCents === cents);
    const prize = typeof cents === 'number' && (jackpot?.name ?? dollars(cents));
    const value = prize || (multiplier && `×${multiplier}`);
    const kind = jackpot ? 'prize jackpot' : prize ? 'prize' : 'times';
    const light = hasCell(lit, row, reel) ? ' lit' : '';
    return (
      <div key={key} class={`cell by-${cameBy}${light}`} style={{ '--row': row, '--fell': fell }}>
        <SymbolFace definition={definition} symbol={symbol} />
        {value && (
          <b class={`cell-value ${kind}`} style={{ '--letters': value.length }}>
            {value}
          </b>
        )}
      </div>
    );
  }

  /** Runs of a reel's strip as they pass. What a landing reel shows beside its window is what the strip really has there. */
  function band(reel: number, ...runs: [from: number, count: number][]) {
    const symbols = runs.flatMap(([from, count]) => stopsOf(definition, shape.strips[reel] ?? [], from, count));
    return (
      <div class="band" aria-hidden="true">
        {symbols.map((symbol, at) => (
          <SymbolFace key={at} definition={definition} symbol={symbol} />
        ))}
      </div>
    );
  }

  return (
    <div class={classes.filter(Boolean).join(' ')} style={{ '--reels': tiles.length, '--rows': shape.mostRows }}>
      {tiles.map((column, reel) => {
        const isStopped = reel < stopped;
        // A reel's height is part of the outcome, so it turns at its tallest.
        const height = isStopped ? column.length : (shape.tallest[reel] ?? 0);
        const stuck = isLanding ? scene.step.cells.filter((at) => at[1] === reel) : [];
        const stop = scene?.round.windows[scene.spin]?.stops[reel] ?? 0;
        return (
          <div
            key={reel}
            class={scene?.isSlow && reel === stopped ? 'slot-reel slow' : 'slot-reel'}
            style={{ '--height': height, '--share': height / cellsOn(shape, height), '--reel': reel }}
          >
            {isStopped ? (
              <div key={scene?.spin ?? 0} class={isLanding ? 'drum landing' : 'drum'}>
                {isLanding && band(reel, [stop - 1, 1], [stop + height, height])}
                {column.map((tile, row) => cell(tile, row, reel))}
              </div>
            ) : (
              <div key="turning" class="drum turning" aria-hidden="true">
                {band(reel, [reel * 3, 2 * height], [reel * 3, height])}
                <div class="leaving" style={{ '--height': shown.current[reel]?.length }}>
                  {shown.current[reel]?.map((tile, row) => cell(tile, row, -1))}
                </div>
              </div>
            )}
            {stuck.length > 0 && (
              <div class="stuck" aria-hidden="true">
                {stuck.map(([row]) => cell(column[row] as Tile, row, reel))}
              </div>
            )}
          </div>
        );
      })}
      {scene && scene.act !== 'burst' && <WinMarks shape={shape} tiles={tiles} wins={wins} />}
    </div>
  );
}
