import { useState } from 'preact/hooks';
import type { PlayerAnswer } from '../../../api/answers/shapes.ts';
import type { Commit } from '../../../domain/core/commit.ts';
import type { Line } from '../../../domain/games/reels.ts';
import type { SlotDefinition } from '../../../domain/games/slot/definition.ts';
import { dollars } from '../../../domain/money.ts';
import type { PlayerEvent } from '../../../domain/player/events.ts';
import { isSlotSpun, isStudioSpun, type SlotSpun, type Spun } from '../../../domain/player/spun.ts';
import { Reels } from '../cabinet/reels.tsx';
import { commitSentences, eventSentence } from '../house/event-sentences.ts';
import { useHouse } from '../house/house.ts';
import { useDefinition } from '../house/slot-definitions.ts';
import { Foldout } from '../parts/foldout.tsx';
import { LoadProblem } from '../parts/loading.tsx';
import { Time } from '../parts/time.tsx';
import { Replay } from '../slots/replay.tsx';
import { type Round, roundOf } from '../slots/show/round.ts';
import { SlotReels } from '../slots/slot-reels.tsx';
import { themed } from '../slots/themed.tsx';

export type PlayerCommit = Commit<PlayerEvent>;

interface CommitListProps {
  commits: PlayerCommit[];
  /** By version, the name that a commit's prize was won under. */
  prizeNames: Map<number, string | undefined>;
  /** The player at the chosen version. */
  marked: PlayerAnswer | null;
  onChoose(version: number): void;
}

export function CommitList(props: CommitListProps) {
  return (
    <ol class="commit-list">
      {props.commits.map((commit) => (
        <CommitRow key={commit.version} commit={commit} {...props} />
      ))}
    </ol>
  );
}

function CommitRow({ commit, prizeNames, marked, onChoose }: { commit: PlayerCommit } & CommitListProps) {
  const { offers } = useHouse();
  const { version, at, actor, events } = commit;
  const spins = events.filter((event) => event.type === 'Spun');
  const slot = useDefinition(spins.find(isSlotSpun));
  const definition = slot.found?.value;
  const isMarked = version === marked?.version;
  return (
    <li class={isMarked ? 'marked' : undefined}>
      <button
        type="button"
        class="version"
        aria-label={`State at version ${version}`}
        aria-pressed={isMarked}
        onClick={() => onChoose(version)}
      >
        {version}
      </button>
      <div class="sentence">
        <p>{commitSentences(events, { actor, prizeName: prizeNames.get(version), definition })}</p>
        {isMarked && (
          <small>
            That left {dollars(marked.walletCents)} in the wallet
            {(offers('bandit') || marked.machineCents > 0) && ` and ${dollars(marked.machineCents)} in the machine`}.
          </small>
        )}
        <LoadProblem of={slot} />
        <details>
          <summary>
            <Time at={at} />
          </summary>
          <pre>{JSON.stringify(commit)}</pre>
        </details>
        {spins.length > 1 && <EachSpin spins={spins} definition={definition} />}
      </div>
      {spins[0] && spins.length === 1 && <SpinPicture spun={spins[0]} definition={definition} />}
    </li>
  );
}

/** If the spins were of a slot: the revision that they were played under, once it has been read. */
type OfSlot = { definition: SlotDefinition | undefined };

/** A spin's reels. A slot's are a button that replays the round, and a studio's play has none. */
function SpinPicture({ spun, definition }: { spun: Spun } & OfSlot) {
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
function EachSpin({ spins, definition }: { spins: Spun[] } & OfSlot) {
  return (
    <Foldout summary={`Each of the ${spins.length}, in the order played`}>
      {() => (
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
    </Foldout>
  );
}
