/** A spin as the scenes that show it, in order. They come from the engine's steps, and know no rule of any game. */
import type { Cell, Factor, SlotWin, Step } from '../../../../domain/games/shown.ts';
import { once } from '../../../../domain/once.ts';
import { cheerOf, type Round } from './round.ts';
import { type Tiles, tilesAfter } from './tiles.ts';

/** A win as far as it has come: `baseCents` times each factor is `cents`, unless the maximum win cut it short. */
export interface WinSum {
  win: SlotWin;
  baseCents: number;
  factors: { by: Factor['by'] | 'booster' | 'multiplier'; times: number }[];
  cents: number;
}

/**
 * Besides the steps: the reels `turn`, winning symbols `burst` before a tumble, free cells `spin` before a respin, and
 * the spin comes to `rest`. A bonus has a screen to `open` it and one to `close` it. The `finale` is the whole round's.
 */
export type Act = Step['type'] | 'turn' | 'burst' | 'spin' | 'rest' | 'open' | 'close' | 'finale';

export interface Scene {
  round: Round;
  /** 0 is the paid spin. */
  spin: number;
  act: Act;
  /** The latest one that has been shown. */
  step: Step;
  tiles: Tiles;
  /** How many reels have come to rest, from the left. */
  stopped: number;
  /** The next reel can complete a bonus. */
  isSlow: boolean;
  /** Every win of the spin so far, and those of them that are still in the window. */
  sums: WinSum[];
  standing: WinSum[];
  /** Cells to light besides those of the standing wins. */
  marked: Cell[];
  /** Null outside hold-and-win. */
  respinsLeft: number | null;
  running: NonNullable<Step['running']>;
  /** What has been shown so far, so that nothing is given away. */
  spinCents: number;
  roundCents: number;
  freeSpinsAwarded: number;
}

/** At the end of a spin these need no scene of their own, since `rest` shows the same. */
const SEEN_AT_REST: Act[] = ['pay', 'scatters', 'special', 'multiplier'];

const spinsOf = once((round: Round) => once((spin: number) => stage(round, spin)), new WeakMap());

export const scenesOf = (round: Round, spin: number): Scene[] => spinsOf(round)(spin);

/** How a spin, by default the round's last, is left on show. */
export const restOf = (round: Round, spin = round.windows.length - 1) =>
  scenesOf(round, spin).find(({ act }) => act === 'rest') as Scene;

export const isInBonus = ({ spin, act, respinsLeft }: Scene) =>
  spin > 0 || act === 'open' || (respinsLeft !== null && act !== 'hold');

function stage(round: Round, spin: number): Scene[] {
  const { steps = [], wins, freeSpinsLeft, triggerCells } = round.windowAt(spin);
  const earlier = round.windows.slice(0, spin);
  const earlierCents = earlier.reduce((sum, { winCents }) => sum + winCents, 0);
  const awardedBefore = spin === 0 ? 0 : spin - 1 + (earlier.at(-1)?.freeSpinsLeft ?? 0);
  const scenes: Scene[] = [];
  let now: Scene = {
    round,
    spin,
    act: 'turn',
    step: steps[0] as Step,
    tiles: [],
    stopped: 0,
    isSlow: false,
    sums: [],
    standing: [],
    marked: [],
    respinsLeft: null,
    running: {},
    spinCents: 0,
    roundCents: earlierCents,
    freeSpinsAwarded: awardedBefore,
  };
  function show(act: Act, changes: Partial<Scene> = {}): void {
    now = { ...now, act, ...changes };
    scenes.push(now);
  }

  for (const [index, step] of steps.entries()) {
    const { type, cells, totalCents, suspense = [], respinsLeft = now.respinsLeft } = step;
    const tiles = tilesAfter(now.tiles, step, `${spin} ${index}`);
    const running = type === 'land' || type === 'tumble' || type === 'booster' ? (step.running ?? {}) : now.running;
    const held = tiles.flatMap((column, reel) =>
      column.flatMap(({ cents }, row): Cell[] => (typeof cents === 'number' ? [[row, reel]] : [])),
    );

    if (type === 'land') {
      for (const stopped of tiles.keys()) {
        const near = suspense.find(({ reel }) => reel === stopped);
        show('turn', { tiles, running, stopped, isSlow: near !== undefined, marked: near?.cells ?? [] });
      }
    }
    if (type === 'tumble') show('burst');
    if (type === 'respin') show('spin', { standing: [] });

    const sums = sumsAfter(now.sums, step, wins);
    const before = now.tiles.flat();
    const isSameWindow = tiles.flat().every((tile, at) => tile.key === before[at]?.key) && type !== 'hold';
    const standingFrom = now.sums.length - (isSameWindow ? now.standing.length : 0);
    show(type, {
      step,
      tiles,
      stopped: Infinity,
      isSlow: false,
      sums,
      standing: sums.slice(standingFrom),
      running,
      respinsLeft,
      marked: respinsLeft !== null ? held : type === 'land' || type === 'tumble' || type === 'pay' ? [] : cells,
      spinCents: totalCents,
      roundCents: earlierCents + totalCents,
    });
    if (type === 'hold') show('open');
    if (type === 'collect' && spin < round.windows.length - 1) show('close');
  }

  const isSeenAtRest = ({ act, sums, standing }: Scene) =>
    SEEN_AT_REST.includes(act) &&
    (act === 'multiplier' ? sums : standing).every(({ win }) => now.standing.some((it) => it.win === win));
  while (isSeenAtRest(scenes.at(-1) as Scene)) scenes.pop();
  const freeSpinsAwarded = Math.max(awardedBefore, spin + freeSpinsLeft);
  const marked = freeSpinsAwarded > awardedBefore && now.respinsLeft === null ? triggerCells : [];
  show('rest', { marked, freeSpinsAwarded });

  if (spin === 0 && freeSpinsLeft > 0) show('open', { respinsLeft: null });
  if (freeSpinsLeft === 0 && (spin > 0 || now.respinsLeft !== null || cheerOf(round))) show('finale');
  return scenes;
}

function sumsAfter(before: WinSum[], { type, multiplier = 1, sums = [], totalCents }: Step, wins: SlotWin[]): WinSum[] {
  const raises = (type === 'booster' || type === 'multiplier') && multiplier > 1;
  // The maximum win cuts the last wins short.
  let leftCents = before.reduce((left, { cents }) => (raises ? left : left - cents), totalCents);
  function withCents(sum: Omit<WinSum, 'cents'>): WinSum {
    const cents = Math.min(productOf(sum), leftCents);
    leftCents -= cents;
    return { ...sum, cents };
  }
  if (raises)
    return before.map((sum) => withCents({ ...sum, factors: [...sum.factors, { by: type, times: multiplier }] }));
  return [...before, ...sums.map((sum) => withCents({ ...sum, win: wins[sum.win] as SlotWin }))];
}

export const productOf = ({ baseCents, factors }: Pick<WinSum, 'baseCents' | 'factors'>) =>
  factors.reduce((cents, { times }) => cents * times, baseCents);
