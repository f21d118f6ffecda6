/** One moment of a round, as the cabinet and a replay both draw it. */
import { counted } from '../../../domain/counted.ts';
import type { ShownWindow } from '../../../domain/games/shown.ts';
import { compile } from '../../../domain/games/slot/compile.ts';
import { hasBit } from '../../../domain/games/slot/grid.ts';
import { freeSpinRules } from '../../../domain/games/slot/schema.ts';
import { dollars } from '../../../domain/money.ts';
import { isGain, Payout } from '../cabinet/payout.tsx';
import { hasLanded, isSpinOver, type Scene, stillIn } from './playback.ts';
import { SlotReels } from './slot-reels.tsx';
import { buyName, stepWords, windowWords, winWords } from './win-words.ts';

interface SceneProps {
  scene: Scene;
  /** The index in its window of the one win to show, or null for all. */
  win: number | null;
}

/** A round that wins this many stakes is called a big win. */
const BIG_WIN_STAKES = 15;

const windowIn = ({ round, spin }: Scene) => round.windows[spin] as ShownWindow;

/** The spins of the round that have been shown to their end. */
const shownIn = (scene: Scene) => scene.round.windows.slice(0, isSpinOver(scene) ? scene.spin + 1 : scene.spin);

function totalSoFar(scene: Scene): number {
  const before = scene.round.windows.slice(0, scene.spin).reduce((sum, { winCents }) => sum + winCents, 0);
  return before + (hasLanded(scene) ? stillIn(scene).totalCents : 0);
}

/** Whether the round has paid more than its stake so far. Until then nothing is celebrated, not even free spins. */
export const isAhead = (scene: Scene) => totalSoFar(scene) > scene.round.spun.stakeCents;

export function SceneReels({ scene, win }: SceneProps) {
  const { definition, spun } = scene.round;
  const { free, ordinary } = compile(definition);
  const { valued, holdAndWin } = scene.spin > 0 ? free : ordinary.paid;
  const { rows, values, expandedReels, wins, alsoLit } = stillIn(scene);
  const landed = hasLanded(scene) && {
    expandedReels,
    wins: wins.flatMap((index) => ((win ?? index) === index && windowIn(scene).wins[index]) || []),
    alsoLit: win === null ? alsoLit : [],
  };
  // A wild's multiplier that never changes is in the pay table, and not on its cells.
  function valueAt(row: number, reel: number, symbol: number): string | null {
    const value = values?.[row]?.[reel] ?? null;
    if (value === null || !hasBit(valued, symbol)) return null;
    return symbol === holdAndWin?.symbol ? dollars(value * spun.coinCents) : `×${value}`;
  }
  return (
    <SlotReels
      definition={definition}
      rules={scene.spin > 0 ? freeSpinRules(definition) : definition}
      rows={rows}
      valueAt={valueAt}
      stopped={scene.stopped}
      {...landed}
    />
  );
}

/** Counts only what has been shown, so that it gives nothing away. */
export function FreeSpinCount({ scene }: { scene: Scene }) {
  const { round, spin } = scene;
  const shown = shownIn(scene);
  const awarded = shown.length - 1 + (shown.at(-1)?.freeSpinsLeft ?? 0);
  const { isPlain, greatest } = compile(round.definition).free.multiplier;
  return (
    <p class="free-spin-count">
      <span>
        Free spin {spin} of {awarded}
      </span>{' '}
      {isPlain && greatest > 1 && <span>Wins × {greatest}</span>} <span>Total {dollars(totalSoFar(scene))}</span>
    </p>
  );
}

/** The spin on show, while its round goes on. */
export function SpinWords({ scene, win }: SceneProps) {
  if (!hasLanded(scene)) return <>Spinning…</>;
  const { totalCents } = stillIn(scene);
  // Fewer than the scatters' table gives, if the round has reached its most.
  const added = windowIn(scene).freeSpinsLeft - ((scene.round.windows[scene.spin - 1]?.freeSpinsLeft ?? 1) - 1);
  const award = isSpinOver(scene) && added > 0 && counted(added, scene.spin > 0 ? 'more free spin' : 'free spin');
  return (
    <div>
      {award || totalCents > 0 ? (
        <strong class={isAhead(scene) ? 'headline' : 'headline lost'}>{award || dollars(totalCents)}</strong>
      ) : (
        isSpinOver(scene) && 'No win on this spin.'
      )}
      <StillWords scene={scene} win={win} />
    </div>
  );
}

/** The whole round, once it is over. */
export function RoundWords({ scene, win }: SceneProps) {
  const { definition, spun } = scene.round;
  const { winCents, stakeCents, coinCents, freeStops, buy } = spun;
  const cheer = winCents >= BIG_WIN_STAKES * stakeCents ? 'Big win!' : 'You won';
  const about = [
    buy !== undefined && `Bought ${buyName(definition, buy)} for ${dollars(stakeCents)}`,
    freeStops.length > 0 && `The whole round, with ${counted(freeStops.length, 'free spin')}`,
    winCents / coinCents === definition.maxWinCoins && 'The most that a round can win',
  ].filter(Boolean);
  return (
    <div>
      <span class="unseen">{windowWords(definition, stillIn(scene).rows)}. </span>
      {winCents === 0 ? 'No win this time.' : <Payout spun={spun} cheer={cheer} />}
      {about.length > 0 ? (
        <small class="win-on-show">{about.join('. ')}</small>
      ) : (
        <StillWords scene={scene} win={win} isOver />
      )}
    </div>
  );
}

/** Hidden from screen readers, which would announce every step. A replay lists the wins. */
function StillWords({ scene, win, isOver }: SceneProps & { isOver?: boolean }) {
  const { definition, spun } = scene.round;
  const { step, wins } = stillIn(scene);
  const all = windowIn(scene).wins;
  const noun = (step ? isAhead(scene) : isGain(spun)) ? 'win' : 'payout';
  const count = (some: unknown[]) => some.length > 0 && counted(some.length, noun);
  const one = all[(wins.length === 1 ? wins[0] : win) ?? -1];
  const words = [
    step && (isOver && step.type === 'tumble' ? count(all) : stepWords(definition, step)),
    // A multiplier that comes at a later step is not given away.
    one ? winWords(definition, one, step && one.beforeMultipliersCents) : count(wins),
  ].filter(Boolean);
  if (words.length === 0) return null;
  return (
    <small class="win-on-show" aria-hidden="true">
      {words.join('. ')}
    </small>
  );
}
