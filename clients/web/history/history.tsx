import { useEffect, useState } from 'preact/hooks';
import type { Page, PlayerView } from '../../../api/answers.ts';
import type { Client } from '../../../api/client.ts';
import { useHouse } from '../house/house.ts';
import { Loaded, useLoad } from '../parts/loading.tsx';
import { usePages } from '../parts/pages.tsx';
import { PlayerPicker } from '../players/picker.tsx';
import { Audit } from './audit.tsx';
import { BalanceChart } from './balance-chart.tsx';
import { CommitList, type PlayerCommit } from './commit-list.tsx';
import { OwnSeed } from './own-seed.tsx';
import { type Moment, StateThen } from './state-then.tsx';

const PAGE_COMMITS = 50;

export function History() {
  const { me, player, may, holds } = useHouse();
  const isReadable = player && (may('auditor') || holds(player));
  return (
    <>
      <div class="title-row">
        <h1>
          History
          {player && (
            <>
              {' '}
              of <bdi>{player.name}</bdi>
            </>
          )}
        </h1>
        {me.roles.length > 0 && <PlayerPicker />}
      </div>
      <div class="stack">
        {isReadable ? (
          <PlayerHistory key={player.id} player={player} />
        ) : (
          <p class="panel">{whyEmpty(player, me.roles.length > 0)}</p>
        )}
        {!player && may('auditor') && <Audit player={null} />}
      </div>
    </>
  );
}

function whyEmpty(player: PlayerView | null, isStaff: boolean): string {
  if (player) return 'Only this account, an auditor or a manager may read this history.';
  return isStaff ? 'Choose a player to read their history.' : 'Your history starts with your first game.';
}

function readCommits(client: Client, stream: string, cursor?: string): Promise<Page<PlayerCommit>> {
  // The route serves every kind of stream, and a player's holds only player events.
  return client.listCommits({ stream, order: 'desc', cursor, limit: PAGE_COMMITS }) as Promise<Page<PlayerCommit>>;
}

function PlayerHistory({ player }: { player: PlayerView }) {
  const { client } = useHouse();
  const newest = useLoad(async () => {
    const first = await readCommits(client, player.stream);
    return { first, head: await client.getPlayer({ id: player.id, version: first.items[0]?.version }) };
  }, [player.id]);
  const isStale = (newest.found?.value.head.version ?? player.version) < player.version;
  useEffect(() => void (isStale && newest.reload()), [isStale, player.version]);
  return <Loaded from={newest}>{({ first, head }) => <Timeline first={first} head={head} />}</Loaded>;
}

/** `head` is the player as of the first page's newest commit. */
function Timeline({ first, head }: { first: Page<PlayerCommit>; head: PlayerView }) {
  const { client, holds } = useHouse();
  const { items, more } = usePages(first, (cursor) => readCommits(client, head.stream, cursor), 'Earlier commits');
  const [chosen, setChosen] = useState<Moment | null>(null);
  const moment = chosen ?? { version: head.version };
  const version = 'version' in moment ? moment.version : null;
  return (
    <div class="history">
      <section class="panel balance">
        <h2>Balance</h2>
        <BalanceChart commits={items} head={head} marked={version} />
      </section>
      <div class="stack side">
        <StateThen head={head} moment={moment} onMoment={setChosen} />
        <Audit player={head} />
        {holds(head) && !head.removed && <OwnSeed player={head} />}
      </div>
      <section class="panel commits">
        <h2>Commits, newest first</h2>
        <CommitList commits={items} marked={version} onChoose={(number) => setChosen({ version: number })} />
        {more}
      </section>
    </div>
  );
}
