import type { StaffAction } from '../../../../api/answers/journal-shapes.ts';
import { everyItem } from '../../../../api/client/client.ts';
import type { Client } from '../../../../api/client/methods.ts';
import { once } from '../../../../domain/once.ts';
import { prizeName } from '../../../../domain/rules/document.ts';
import { playerIdOf, RULES_STREAM } from '../../../../domain/streams.ts';
import type { PlayerCommit } from '../../history/commit-list.tsx';
import { prizeNamesOf } from '../../history/prize-names.ts';
import { useHouse } from '../../house/house.ts';
import { useLiveLoad } from '../../parts/loading.tsx';

/** `instead` is the prize that was handed over in place of the one that was won. */
type PrizeField = 'prize' | 'instead';

/** The prize's number stands in until its name is known. */
export function PrizeNameThen({ action, field }: { action: StaffAction; field: PrizeField }) {
  const { client } = useHouse();
  const { found } = useLiveLoad(() => readerOf(client)(action, field), [], { isCostly: true });
  return <bdi class="name">{found?.value ?? `prize ${action.event[field]}`}</bdi>;
}

/**
 * A restock's prize, or a substitute, has its name in the rules of that moment. A prize that was won has the name that
 * it was won under. Neither can change, so each is read once.
 */
const readerOf = once((client: Client) => {
  const rulesOf = readOnce((revision: number) => client.getGames({ revision }));
  const handedOver = readOnce(({ stream, version, event }: StaffAction) => {
    const commit = { version, events: [event] } as PlayerCommit;
    return prizeNamesOf(client, { id: playerIdOf(stream) ?? '', stream }, [commit], {});
  });
  const revisionAt = readOnce(async (at: string) => {
    const read = (cursor?: string) => client.listCommits({ stream: RULES_STREAM, order: 'desc', cursor });
    for await (const commit of everyItem(read)) {
      const published = commit.events.find((event) => event.type === 'RulesPublished');
      if (published && commit.at <= at) return published.revision;
    }
    return 0;
  });
  return async (action: StaffAction, field: PrizeField) => {
    const { event, version, at } = action;
    if (field === 'instead') return prizeName(Number(event.instead), (await rulesOf(await revisionAt(at))).rules);
    if (event.type === 'PrizeRedeemed') return (await handedOver(action)).get(version);
    return prizeName(Number(event.prize), (await rulesOf(Number(event.rules))).rules);
  };
});

/** Keeps each answer, but no failure. */
function readOnce<Question, Answer>(read: (question: Question) => Promise<Answer>): typeof read {
  const answers = new Map<string, Promise<Answer>>();
  return (question) => {
    const key = JSON.stringify(question);
    const answer = answers.get(key) ?? read(question);
    answers.set(key, answer);
    answer.catch(() => answers.delete(key));
    return answer;
  };
}
