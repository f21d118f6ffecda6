import type { PlayerAnswer } from '../../../api/answers/shapes.ts';
import { SEED_RENEWED } from '../../sentences.ts';
import { Dialog } from '../parts/dialog.tsx';
import { LoadProblem, problemOf } from '../parts/loading.tsx';
import { Notice } from '../parts/notice.tsx';
import { commitSentences } from './event-sentences.ts';
import { EvidenceNotices } from './evidence-notices.tsx';
import { useHouse } from './house.ts';
import type { CommandAnswer } from './outbox.ts';

const WAITING = {
  slow: 'The house is slow to answer. Still trying…',
  stopped:
    'Your last request may have gone through, so the figures may be out of date. You will see how it went as soon as the house answers.',
};

/** Says when what is on show may be out of date, and what became of a command that was interrupted. */
export function Notices() {
  const { player, freshness, pending, lateOutcome, dismissLateOutcome, hasNewSeed, dismissNewSeed } = useHouse();
  const waiting = (pending?.stage === 'slow' || pending?.stage === 'stopped') && WAITING[pending.stage];
  return (
    <>
      <div class="notices" role="status">
        {waiting ? <p class={`notice stale ${pending?.stage}`}>{waiting}</p> : <LoadProblem of={freshness} />}
        {lateOutcome && <Notice onDismiss={dismissLateOutcome}>{outcomeSentence(lateOutcome, player)}</Notice>}
        {hasNewSeed && <Notice onDismiss={dismissNewSeed}>{SEED_RENEWED}</Notice>}
        <EvidenceNotices />
      </div>
      {pending?.stage === 'asking' && (
        <Dialog title="The house has not answered" onClose={() => pending.answer(false)} closeLabel="Stop trying">
          <p>{pending.reason}</p>
          <p>
            Your request may have gone through. Trying again is safe: it counts only once, and you will see how it went.
          </p>
          <button type="button" class="primary" autofocus onClick={() => pending.answer(true)}>
            Try again
          </button>
        </Dialog>
      )}
    </>
  );
}

function outcomeSentence(outcome: CommandAnswer | Error, onShow: PlayerAnswer | null): string {
  if (outcome instanceof Error) return `About your last request: ${problemOf(outcome)}`;
  if (!('player' in outcome)) return 'Your last change went through.';
  const sentences = commitSentences(outcome.events, { prizeName: outcome.prizeName });
  const { name } = onShow?.id === outcome.player.id ? onShow : outcome.player;
  return `Your last request went through, once. ${name}: ${sentences}`;
}
