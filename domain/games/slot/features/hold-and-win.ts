/** Enough coin symbols are held, and the other cells spin again for more. Each new one restarts the respins. */
import * as z from 'zod';
import { wholeNumber } from '../../../core/fields.ts';
import { Drawn } from '../drawn.ts';
import { drawnNumber, MAX_CELLS, MAX_COINS, type Problem, symbolId } from '../fields.ts';
import { cellAt } from '../grid.ts';
import type { Play } from '../play.ts';

export const HoldAndWinField = z.strictObject({
  symbol: symbolId,
  coins: drawnNumber(0, MAX_COINS),
  trigger: wholeNumber(1, MAX_CELLS),
  respins: wholeNumber(1, 100),
  chance: z.tuple([wholeNumber(0, 1_000_000), wholeNumber(1, 1_000_000)], { error: 'must be [hits, outOf]' }),
  fullCoins: wholeNumber(0, MAX_COINS).optional(),
});
export type HoldAndWinField = z.infer<typeof HoldAndWinField>;

export function* holdAndWinProblems({ chance: [hits, outOf] }: HoldAndWinField): Generator<Problem> {
  if (hits > outOf) yield [['holdAndWin', 'chance'], 'must be [hits, outOf], with hits no greater than outOf'];
}

export function compileHoldAndWin(given: HoldAndWinField, ids: string[]) {
  const { symbol, coins, trigger, respins, chance, fullCoins = 0 } = given;
  const [hits, outOf] = chance;
  return { symbol: ids.indexOf(symbol), coins: new Drawn(coins), trigger, respins, hits, outOf, fullCoins };
}
export type HoldAndWin = ReturnType<typeof compileHoldAndWin>;

export function holdAndWin(play: Play, rules: HoldAndWin): void {
  const { grid } = play;
  const { symbol, respins } = rules;
  if ((grid.counts[symbol] as number) < rules.trigger) return;
  let cells = 0;
  for (let reel = 0; reel < grid.reels; reel++) cells += grid.heights[reel] as number;

  play.pickAll(1 << symbol);
  play.step('hold', respins);
  for (let left = respins; left > 0 && grid.counts[symbol] !== cells; ) {
    respin(play, rules);
    left = play.pickedCount > 0 ? respins : left - 1;
    play.windows++;
    play.step('respin', left);
  }

  play.pickAll(1 << symbol);
  const coins = play.sumOfPicked() + (play.pickedCount === cells ? rules.fullCoins : 0);
  play.win('holdAndWin', symbol, play.pickedCount, coins);
  play.step('collect');
}

/** Leaves the cells that it added picked. */
function respin(play: Play, { symbol, coins, hits, outOf }: HoldAndWin): void {
  const { grid } = play;
  for (let reel = 0; reel < grid.reels; reel++) {
    for (let cell = cellAt(reel, 0), end = cell + (grid.heights[reel] as number); cell < end; cell++) {
      if (grid.symbols[cell] === symbol || play.below(outOf) >= hits) continue;
      grid.put(cell, symbol, play.draw(coins));
      play.pick(cell);
    }
  }
}
