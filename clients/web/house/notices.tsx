import { isSlotSpun } from '../../../domain/player/spun.ts';
import { SEED_RENEWED } from '../../sentences.ts';
import { Dialog } from '../parts/dialog.tsx';
import { LoadProblem, problemOf } from '../parts/loading.tsx';
import { Notice } from '../parts/notice.tsx';
import { commitSentences } from './event-sentences.ts';
import { EvidenceNotices } from './evidence-notices.tsx';
import { useHouse } from './house.ts';
import type { CommandAnswer } from './outbox.ts';
import { useDefinition } from './slot-definitions.ts';

const WAITING = {
  slow: 'The house is slow to answer. Still trying…',
  stopped:
    'Your last request may have gone through, so the figures may be out of date. You will see how it went as soon as the house answers.',
};

/** Says when what is on show may be out of date, and what became of a command that was interrupted. */
export function Notices() {
  const house = useHouse();
  const { freshness, pending, lateOutcome, lateArrivals, hasNewSeed } = house;
  const waiting = (pending?.stage === 'slow' || pending?.stage === 'stopped') && WAITING[pending.stage];
  return (
    <>
      <div class="notices" role="status">
        {waiting ? <p class={`notice stale ${pending?.stage}`}>{waiting}</p> : <LoadProblem of={freshness} />}
        {lateOutcome && <Notice onDismiss={house.dismissLateOutcome}>{outcomeSentence(lateOutcome)}</Notice>}
        {lateArrivals.length > 0 && (
          <Notice onDismiss={house.dismissLateArrivals}>
            A request that seemed lost went through after all, once.
            {lateArrivals.map((answer) => (
              <Told key={answer.receipt.hash} answer={answer} />
            ))}
          </Notice>
        )}
        {hasNewSeed && <Notice onDismiss={house.dismissNewSeed}>{SEED_RENEWED}</Notice>}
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

function outcomeSentence(outcome: CommandAnswer | Error) {
  if (outcome instanceof Error) return `About your last request: ${problemOf(outcome)}`;
  if (!('player' in outcome)) return 'Your last change went through.';
  return ['Your last request went through, once.', <Told key={outcome.receipt.hash} answer={outcome} />];
}

/** What a command did. A slot's round waits for the slot's name, so that it is not read out twice. */
function Told({ answer }: { answer: CommandAnswer }) {
  const onShow = useHouse().player;
  const round = 'player' in answer ? answer.events.find(isSlotSpun) : undefined;
  const { found, problem } = useDefinition(round);
  if (!('player' in answer)) return ` It changed ${'prizes' in answer ? 'the prize totals' : 'the games'}.`;
  if (round && !found && !problem) return null;
  const { name } = onShow?.id === answer.player.id ? onShow : answer.player;
  return ` ${name}: ${commitSentences(answer.events, { prizeName: answer.prizeName, definition: found?.value })}`;
}
