import type { SlotDefinition } from '../../../../domain/games/slot/definition.ts';
import { freeSpinRules, type SpinRules, tallestOf } from '../../../../domain/games/slot/schema.ts';
import type { Scene } from '../show/scenes.ts';

/** How the reels of one spin are laid out. */
export interface Shape {
  strips: string[][];
  lines: SpinRules['lines'];
  tallest: number[];
  /** Of any spin of the game, so that the glass never changes its size. */
  mostRows: number;
}

export const rulesIn = (definition: SlotDefinition, scene: Scene | null): SpinRules =>
  scene && scene.spin > 0 ? freeSpinRules(definition) : definition;

export function shapeOf(definition: SlotDefinition, scene: Scene | null): Shape {
  const rules = rulesIn(definition, scene);
  const buy = scene?.spin === 0 ? scene.round.spun.buy : undefined;
  return {
    strips: (buy !== undefined && definition.buys?.[buy]?.reels) || rules.reels,
    lines: rules.lines,
    tallest: tallestOf(rules),
    mostRows: Math.max(...tallestOf(definition), ...tallestOf(freeSpinRules(definition))),
  };
}

/** How many cells of a reel this tall would fill the glass. Where rows must line up, a short reel leaves a gap below. */
export const cellsOn = ({ lines, tallest }: Shape, height: number) =>
  lines === 'ways' || lines === 'anywhere' ? height : Math.max(...tallest);
