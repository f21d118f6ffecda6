/** A scene in words: for the screens over the reels, and for the display. */
import { counted } from '../../../domain/counted.ts';
import type { Step } from '../../../domain/games/shown.ts';
import { dollars } from '../../../domain/money.ts';
import { freeSpinHighlights } from './rule-words.ts';
import { cheerOf, isAhead } from './show/round.ts';
import { productOf, type Scene } from './show/scenes.ts';
import { symbolName } from './symbol-face.tsx';

const heldWin = ({ sums }: Scene) => sums.find(({ win }) => win.line === 'holdAndWin');

/** The names of the theme's jackpots that the held coins have won so far. */
export function jackpotsIn(scene: Scene): string[] {
  const { round, tiles, respinsLeft } = scene;
  if (respinsLeft === null) return [];
  const prizes = tiles.flat().map(({ cents }) => cents ?? 0);
  const forFullWindow = prizes.reduce((rest, cents) => rest - cents, heldWin(scene)?.baseCents ?? 0);
  const isWon = (coins: number) => [...prizes, forFullWindow].includes(coins * round.spun.coinCents);
  return (round.definition.theme?.jackpots ?? []).flatMap(({ name, coins }) => (isWon(coins) ? name : []));
}

interface ScreenWords {
  title: string;
  cents?: number | undefined;
  note?: string | false;
  /** One to show with them. */
  symbol?: number | undefined;
}

/** Null for a scene that has no screen. */
export function screenWords(scene: Scene): ScreenWords | null {
  const { round, act, spin, step, sums, tiles, marked, respinsLeft, spinCents, freeSpinsAwarded } = scene;
  const { definition, spun } = round;
  const jackpots = jackpotsIn(scene).map((name) => `${name} jackpot`);
  const [row = -1, reel = -1] = marked[0] ?? [];
  const symbol = tiles[reel]?.[row]?.symbol;

  if (act === 'booster' || act === 'multiplier') {
    const { multiplier = 1 } = step;
    const uncutCents = sums.reduce((cents, sum) => cents + productOf(sum), 0);
    const title = `${uncutCents === spinCents ? dollars(spinCents / multiplier) : 'Wins'} × ${multiplier}`;
    return { title, cents: spinCents, note: uncutCents > spinCents && 'The most that a round can win' };
  }
  if (act === 'open' && respinsLeft !== null) {
    const note = `${counted(respinsLeft, 'respin')}. Each new prize starts them again.`;
    return { title: 'Hold and win', note, symbol };
  }
  if (act === 'open') {
    const { special } = round.windows[1] ?? {};
    const notes = freeSpinHighlights(definition);
    if (special !== undefined) notes.push(`Special: ${symbolName(definition, special)}`);
    return { title: counted(freeSpinsAwarded, 'free spin'), note: notes.join(' · '), symbol: special ?? symbol };
  }
  if (act === 'close')
    return { title: 'Hold and win paid', cents: heldWin(scene)?.cents ?? 0, note: jackpots.join(' · ') };
  if (act !== 'finale') return null;
  const back = `${dollars(spun.winCents)} back from a stake of ${dollars(spun.stakeCents)}`;
  if (!isAhead(round)) return { title: 'The bonus is over', note: back };
  const notes = [...jackpots, spin > 0 && `In ${counted(spin, 'free spin')}`].filter(Boolean);
  return { title: cheerOf(round) ?? 'You won', cents: spun.winCents, note: notes.join(' · ') };
}

export const prizeWords = ({ of, won }: NonNullable<Step['wheel']>) =>
  of === 'cents' ? dollars(won) : counted(won, 'spin');

/** What a scene does, besides any wins that it has. */
export function actWords({ round, act, step, marked, respinsLeft }: Scene): string | null {
  const { symbol = 0, multiplier, cells } = step;
  const words: Partial<Record<Scene['act'], string>> = {
    land: 'The reels have stopped',
    mystery: `The mystery symbol is ${symbolName(round.definition, symbol)}`,
    expand: 'Wilds fill their reels',
    tumble: 'New symbols fall',
    booster: `Boosters: wins × ${multiplier}`,
    multiplier: `Wins × ${multiplier}`,
    wheel: 'The wheel turns',
    hold: `${marked.length} held`,
    spin: `${marked.length} held`,
    respin: `${cells.length || 'No'} more held, ${counted(respinsLeft ?? 0, 'respin')} left`,
    maxWin: 'The most that a round can win',
  };
  return words[act] ?? null;
}
