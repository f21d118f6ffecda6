import type { PlayerAnswer } from '../../../api/answers/shapes.ts';
import type { Commit } from '../../../domain/core/commit.ts';
import { dollars } from '../../../domain/money.ts';
import type { PlayerEvent } from '../../../domain/player/events.ts';
import { isSlotSpun } from '../../../domain/player/spun.ts';
import { commitSentences } from '../house/event-sentences.ts';
import { useHouse } from '../house/house.ts';
import { useDefinition } from '../house/slot-definitions.ts';
import { LoadProblem } from '../parts/loading.tsx';
import { Time } from '../parts/time.tsx';
import { EachSpin, SpinPicture } from './commit-spins.tsx';

export type PlayerCommit = Commit<PlayerEvent>;

interface CommitListProps {
  commits: PlayerCommit[];
  /** By version, the name that a commit's prize was won under. */
  prizeNames: Map<number, string | undefined>;
  /** The player at the chosen version. */
  marked: PlayerAnswer | null;
  onChoose(version: number): void;
}

export function CommitList({ commits, ...shared }: CommitListProps) {
  return (
    <ol class="commit-list">
      {commits.map((commit) => (
        <CommitRow key={commit.version} commit={commit} {...shared} />
      ))}
    </ol>
  );
}

function CommitRow({
  commit,
  prizeNames,
  marked,
  onChoose,
}: { commit: PlayerCommit } & Omit<CommitListProps, 'commits'>) {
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
