/** For one spin, the mystery symbol is everywhere the one symbol that was drawn for it. */
import * as z from 'zod';
import { Drawn } from '../drawn.ts';
import { drawnSymbol, type Problem, symbolId, unknownSymbols, valuesOf } from '../fields.ts';
import type { Play } from '../play.ts';

export const MysteryField = z.strictObject({ symbol: symbolId, becomes: drawnSymbol });
type MysteryField = z.infer<typeof MysteryField>;

export function* mysteryProblems({ symbol, becomes }: MysteryField, ids: string[]): Generator<Problem> {
  yield* unknownSymbols(['mystery', 'becomes'], becomes, ids);
  if (valuesOf(becomes).includes(symbol)) yield [['mystery', 'becomes'], 'must not be the mystery symbol itself'];
}

export function compileMystery({ symbol, becomes }: MysteryField, ids: string[]) {
  return { symbol: ids.indexOf(symbol), becomes: Drawn.ofSymbols(becomes, ids) };
}
export type Mystery = ReturnType<typeof compileMystery>;

export function reveal(play: Play, { symbol }: Mystery, becomes: number): void {
  if (play.grid.counts[symbol] === 0) return;
  play.pickAll(1 << symbol);
  for (let index = 0; index < play.pickedCount; index++) play.grid.put(play.picked[index] as number, becomes, 0);
  play.step('mystery', becomes);
}
