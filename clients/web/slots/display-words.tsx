/** What the display says of a round. It is a live region, so what changes at every step is hidden from screen readers. */
import { counted } from '../../../domain/counted.ts';
import { dollars } from '../../../domain/money.ts';
import { buyName } from '../house/slot-definitions.ts';
import { CountUp } from './glass/count-up.tsx';
import { actWords, prizeWords, screenWords } from './scene-words.ts';
import { cheerOf, hasMaxWin, isAhead } from './show/round.ts';
import type { Act, Scene, WinSum } from './show/scenes.ts';
import { windowWords, winWords } from './win-words.ts';

interface DisplayWordsProps {
  scene: Scene;
  /** The one win on show, or null for all. */
  win: WinSum | null;
  /** Whether the whole round has been shown. */
  isOver: boolean;
}

const ANNOUNCED: Act[] = ['mystery', 'expand', 'booster', 'multiplier', 'wheel', 'respin', 'maxWin'];

/** A replay lists them all. */
const MOST_WINS_READ = 5;

export function DisplayWords({ scene, win, isOver }: DisplayWordsProps) {
  const { round, act, tiles, standing, sums, spinCents, roundCents } = scene;
  const { definition, spun } = round;
  if (act === 'turn') return <>{scene.isSlow ? 'A bonus can still land…' : 'Spinning…'}</>;
  const screen = screenWords(scene);
  if (screen && act !== 'booster' && act !== 'multiplier') {
    // The screen is counting the amount up, so it is only read out here.
    const details = [screen.cents !== undefined && dollars(screen.cents), screen.note].filter(Boolean);
    return (
      <div>
        {screen.title} <span class="unseen">{details.join('. ')}</span>
      </div>
    );
  }
  const isCheered = isAhead(round, roundCents);
  const cents = isOver ? spun.winCents : spinCents;
  // A finale has counted it already.
  const isCounted = isCheered && !(isOver && (scene.spin > 0 || cheerOf(round)));
  const some = act === 'rest' && standing.length === 0 ? sums : standing;
  const one = win ?? (some.length === 1 && some[0]);
  const wins = one ? winWords(definition, one) : some.length > 0 && counted(some.length, isCheered ? 'win' : 'payout');
  const news = isOver ? roundNotes(scene) : spinNews(scene);
  return (
    <div>
      {isOver && <span class="unseen">{windowWords(definition, tiles)}. </span>}
      {cents > 0 && (
        <strong class={isCheered ? 'headline' : 'headline lost'}>
          {isOver && isCheered && `${cheerOf(round) ?? 'You won'} `}
          {isCounted ? <CountUp cents={cents} /> : dollars(cents)}
          {isOver && !isCheered && ' back'}
        </strong>
      )}
      {cents === 0 && (isOver ? 'No win this time.' : act === 'rest' && !news && 'No win on this spin.')}
      <small class="win-on-show" aria-hidden={!news && !ANNOUNCED.includes(act)}>
        {news || (actWords(scene) ?? wins)}
      </small>
      <span class="unseen">{unseenWords(scene, isOver)}</span>
    </div>
  );
}

/** What is worth announcing in mid-round. */
function spinNews({ round, act, spin }: Scene): string | null {
  // Fewer than the scatters' table gives, if the round has reached its most.
  const added = (round.windows[spin]?.freeSpinsLeft ?? 0) - ((round.windows[spin - 1]?.freeSpinsLeft ?? 1) - 1);
  if (act !== 'rest') return null;
  if (added > 0) return counted(added, spin > 0 ? 'more free spin' : 'free spin');
  return round.windows[spin]?.freeSpinsWon ? 'This round can have no more free spins' : null;
}

function roundNotes({ round }: Scene): string {
  const { buy, stakeCents, freeStops } = round.spun;
  const notes = [
    buy !== undefined && `Bought ${buyName(round.definition, buy)} for ${dollars(stakeCents)}`,
    freeStops.length > 0 && `The whole round, with ${counted(freeStops.length, 'free spin')}`,
    hasMaxWin(round) && 'The most that a round can win',
  ];
  return notes.filter(Boolean).join('. ');
}

/** What others see on the glass. */
function unseenWords({ round, act, spin, step, sums, freeSpinsAwarded }: Scene, isOver: boolean): string {
  if (act === 'wheel' && step.wheel) return `It stops at ${prizeWords(step.wheel)}.`;
  if (act !== 'rest') return '';
  if (spin > 0) return isOver ? '' : `Free spin ${spin} of ${freeSpinsAwarded}.`;
  const read = sums.slice(0, MOST_WINS_READ).map((sum) => `${winWords(round.definition, sum)}.`);
  return [...read, sums.length > read.length && `And ${sums.length - read.length} more.`].filter(Boolean).join(' ');
}
