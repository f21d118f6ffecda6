/** One moment of a round, as the cabinet and a replay both draw it. */
import { counted } from '../../../domain/counted.ts';
import type { ShownWindow } from '../../../domain/games/shown.ts';
import { dollars } from '../../../domain/money.ts';
import { isGain, Payout } from '../cabinet/payout.tsx';
import type { Scene } from './playback.ts';
import { SlotReels } from './slot-reels.tsx';
import { windowWords, winWords } from './win-words.ts';

interface SceneProps {
  scene: Scene;
  /** The index of the one win to show, or null for all. */
  win: number | null;
}

/** A round that wins this many stakes is called a big win. */
const BIG_WIN_STAKES = 15;

const windowIn = ({ round, spin }: Scene) => round.windows[spin] as ShownWindow;
const totalOf = (windows: ShownWindow[]) => windows.reduce((sum, { winCents }) => sum + winCents, 0);
const hasLanded = ({ stopped }: Scene) => stopped === Infinity;

/** The spins of the round that have landed so far. */
const shownIn = (scene: Scene) => scene.round.windows.slice(0, hasLanded(scene) ? scene.spin + 1 : scene.spin);

/** Whether the round has paid more than its stake so far. Until then nothing is celebrated, not even free spins. */
export const isAhead = (scene: Scene) => totalOf(shownIn(scene)) > scene.round.spun.stakeCents;

export function SceneReels({ scene, win }: SceneProps) {
  const { reels, expandedReels, wins, triggerCells } = windowIn(scene);
  const landed = hasLanded(scene) && {
    expandedReels,
    wins: win === null ? wins : wins.slice(win, win + 1),
    alsoLit: win === null ? triggerCells : [],
  };
  return <SlotReels definition={scene.round.definition} rows={reels} stopped={scene.stopped} {...landed} />;
}

/** Counts only what has been shown, so that it gives nothing away. */
export function FreeSpinCount({ scene }: { scene: Scene }) {
  const { round, spin } = scene;
  const shown = shownIn(scene);
  const awarded = shown.length - 1 + (shown.at(-1)?.freeSpinsLeft ?? 0);
  const multiplier = round.definition.freeSpins?.multiplier ?? 1;
  return (
    <p class="free-spin-count">
      <span>
        Free spin {spin} of {awarded}
      </span>{' '}
      {multiplier > 1 && <span>Wins × {multiplier}</span>} <span>Total {dollars(totalOf(shown))}</span>
    </p>
  );
}

/** The spin on show, while its round goes on. */
export function SpinWords({ scene, win }: SceneProps) {
  if (!hasLanded(scene)) return <>Spinning…</>;
  const { winCents, freeSpinsLeft } = windowIn(scene);
  // Fewer than the scatters' table gives, if the round has reached its most.
  const added = freeSpinsLeft - ((scene.round.windows[scene.spin - 1]?.freeSpinsLeft ?? 1) - 1);
  const award = added > 0 && counted(added, scene.spin > 0 ? 'more free spin' : 'free spin');
  return (
    <div>
      {award || winCents > 0 ? (
        <strong class={isAhead(scene) ? 'headline' : 'headline lost'}>{award || dollars(winCents)}</strong>
      ) : (
        'No win on this spin.'
      )}
      <WinOnShow scene={scene} win={win} />
    </div>
  );
}

/** The whole round, once it is over. */
export function RoundWords({ scene, win }: SceneProps) {
  const { definition, spun } = scene.round;
  const { winCents, stakeCents, freeStops } = spun;
  const cheer = winCents >= BIG_WIN_STAKES * stakeCents ? 'Big win!' : 'You won';
  return (
    <div>
      <span class="unseen">{windowWords(definition, windowIn(scene))}. </span>
      {winCents === 0 ? 'No win this time.' : <Payout spun={spun} cheer={cheer} />}
      {freeStops.length > 0 ? (
        <small class="win-on-show">The whole round, with {counted(freeStops.length, 'free spin')}</small>
      ) : (
        <WinOnShow scene={scene} win={win} />
      )}
    </div>
  );
}

/** Hidden from screen readers, which would announce every step. A replay lists the wins. */
function WinOnShow({ scene, win }: SceneProps) {
  const { wins } = windowIn(scene);
  const one = wins.length === 1 ? wins[0] : wins[win ?? -1];
  if (wins.length === 0) return null;
  return (
    <small class="win-on-show" aria-hidden="true">
      {one ? winWords(scene.round.definition, one) : counted(wins.length, isGain(scene.round.spun) ? 'win' : 'payout')}
    </small>
  );
}
