import { useState } from 'preact/hooks';
import type { Line } from '../../../domain/games/reels.ts';
import type { SlotDefinition } from '../../../domain/games/slot/definition.ts';
import { isSlotSpun, isStudioSpun, type SlotSpun, type Spun } from '../../../domain/player/spun.ts';
import { Reels } from '../cabinet/reels.tsx';
import { eventSentence } from '../house/event-sentences.ts';
import { Replay } from '../slots/replay.tsx';
import { type Round, roundOf } from '../slots/show/round.ts';
import { SlotReels } from '../slots/slot-reels.tsx';
import { themed } from '../slots/themed.tsx';

/** If the spins were of a slot: the revision that they were played under, once it has been read. */
type OfSlot = { definition: SlotDefinition | undefined };

/** A spin's reels. A slot's are a button that replays the round, and a studio's play has none. */
export function SpinPicture({ spun, definition }: { spun: Spun } & OfSlot) {
  const [round, setRound] = useState<Round<SlotSpun> | null>(null);
  if (isStudioSpun(spun)) return null;
  if (!isSlotSpun(spun)) return <Reels rows={spun.reels as Line[]} />;
  if (!definition) return null;
  return (
    <>
      <button type="button" class="round-picture" onClick={() => setRound(roundOf(definition, spun))}>
        <div {...themed(definition)} aria-hidden="true">
          <SlotReels definition={definition} rows={spun.reels} />
        </div>
        Replay
      </button>
      {round && <Replay round={round} onClose={() => setRound(null)} />}
    </>
  );
}

/** The spins of a commit that has many. They are laid out only when asked for, as a page can hold thousands. */
export function EachSpin({ spins, definition }: { spins: Spun[] } & OfSlot) {
  const [isListed, setListed] = useState(false);
  return (
    <details onToggle={(event) => setListed(event.currentTarget.open)}>
      <summary>Each of the {spins.length}, in the order played</summary>
      {isListed && (
        <ol>
          {spins.map((spun, index) => (
            <li key={spun.nonce}>
              <div class="sentence">
                {index + 1}. {eventSentence(spun, { definition })}
              </div>
              <SpinPicture spun={spun} definition={definition} />
            </li>
          ))}
        </ol>
      )}
    </details>
  );
}
