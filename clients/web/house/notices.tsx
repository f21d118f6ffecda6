import { useState } from 'preact/hooks';
import { isSlotSpun } from '../../../domain/player/spun.ts';
import { SEED_RENEWED } from '../../sentences.ts';
import { Dialog } from '../parts/dialog.tsx';
import { LoadProblem, problemOf } from '../parts/loading.tsx';
import { Notice } from '../parts/notice.tsx';
import { commitSentences } from './event-sentences.ts';
import { useHouse } from './house.ts';
import { keyChanges } from './known-keys.ts';
import type { CommandAnswer } from './outbox.ts';
import { countUnstored } from './receipts.ts';
import { useShared } from './shared.ts';
import { useDefinition } from './slot-definitions.ts';

const WAITING = {
  slow: 'The house is slow to answer. Still trying…',
  stopped:
    'Your last request may have gone through, so the figures may be out of date. You will see how it went as soon as the house answers.',
};

/** Says when what is on show may be out of date, what became of an interrupted command, and when evidence is at risk. */
export function Notices() {
  const { freshness, pending, news, dismiss } = useHouse();
  const changes = useShared(keyChanges) ?? [];
  const [knowsOfNoRoom, setKnowsOfNoRoom] = useState(false);
  const waiting = (pending?.stage === 'slow' || pending?.stage === 'stopped') && WAITING[pending.stage];
  return (
    <>
      <div class="notices" role="status">
        {waiting ? <p class={`notice stale ${pending?.stage}`}>{waiting}</p> : <LoadProblem of={freshness} />}
        {news.late && <Notice onDismiss={() => dismiss('late')}>{outcomeWords(news.late.outcome)}</Notice>}
        {news.arrivals && (
          <Notice onDismiss={() => dismiss('arrivals')}>
            A request that seemed lost went through after all, once.
            {news.arrivals.map((answer) => (
              <Told key={answer.receipt.hash} answer={answer} />
            ))}
          </Notice>
        )}
        {news.hasNewSeed && <Notice onDismiss={() => dismiss('hasNewSeed')}>{SEED_RENEWED}</Notice>}
        {changes.length > 0 && (
          <Notice onDismiss={() => keyChanges.write(null)}>
            {changes.join(' ')} This browser keeps the earlier keys and receipts, and History checks them.
          </Notice>
        )}
        {countUnstored() > 0 && !knowsOfNoRoom && (
          <Notice onDismiss={() => setKnowsOfNoRoom(true)}>
            This browser has no room for more receipts. Save them from History before you leave this page.
          </Notice>
        )}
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

function outcomeWords(outcome: CommandAnswer | Error) {
  if (outcome instanceof Error) return `About your last request: ${problemOf(outcome)}`;
  if (!('player' in outcome)) return 'Your last change went through.';
  return (
    <>
      Your last request went through, once.
      <Told answer={outcome} />
    </>
  );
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
