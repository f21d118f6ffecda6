import type { ShownWindow } from '../../../../domain/games/shown.ts';
import type { SlotDefinition } from '../../../../domain/games/slot/definition.ts';
import { windowOf, windowsOf } from '../../../../domain/games/slot/windows.ts';
import { once } from '../../../../domain/once.ts';
import type { SlotSpun } from '../../../../domain/player/spun.ts';

export type Spun = Pick<SlotSpun, 'stakeCents' | 'winCents' | 'coinCents' | 'buy' | 'stops' | 'freeStops' | 'draws'>;

/** A round that has been played, and has only to be shown. */
export interface Round<Stored extends Spun = Spun> {
  /** Of the revision that it was played under. */
  definition: SlotDefinition;
  spun: Stored;
  /** The paid spin's, then each free spin's. In a very large round, the later ones lack their steps. */
  windows: ShownWindow[];
  /** The same, with its steps. */
  windowAt(spin: number): ShownWindow;
}

export function roundOf<Stored extends Spun>(definition: SlotDefinition, spun: Stored): Round<Stored> {
  const windows = windowsOf(definition, spun);
  const windowAt = once((spin: number) => (windows[spin]?.steps ? windows[spin] : windowOf(definition, spun, spin)));
  return { definition, spun, windows, windowAt };
}

/** Only a round that has paid more than its stake is celebrated, and only once it has. */
export const isAhead = ({ spun }: Round, wonCents = spun.winCents) => wonCents > spun.stakeCents;

/** What a round is called, by the least number of stakes that it wins. */
const CHEERS: [stakes: number, cheer: string][] = [
  [200, 'Colossal win!'],
  [50, 'Huge win!'],
  [15, 'Big win!'],
];

export const hasMaxWin = (round: Round) => round.windowAt(round.windows.length - 1).steps?.at(-1)?.type === 'maxWin';

/** Null for a round that is nothing out of the ordinary. */
export function cheerOf(round: Round): string | null {
  const { winCents, stakeCents } = round.spun;
  if (isAhead(round) && hasMaxWin(round)) return 'Maximum win!';
  return CHEERS.find(([stakes]) => winCents >= stakes * stakeCents)?.[1] ?? null;
}
