import type { FinishedTurn, Page } from '../../../api/answers/shapes.ts';
import { useHouse } from '../house/house.ts';
import { Loaded, useLoad } from '../parts/loading.tsx';
import { type ReadPage, usePages } from '../parts/paging.tsx';
import { Table } from '../parts/table.tsx';
import { Time } from '../parts/time.tsx';

export function PastTurns({ playerId, turns }: { playerId: string; turns: number }) {
  const { client } = useHouse();
  const read = (cursor?: string) => client.listTurns({ id: playerId, cursor, limit: 10 });
  return (
    <Loaded from={useLoad(() => read(), [playerId, turns])}>{(first) => <Turns first={first} read={read} />}</Loaded>
  );
}

function Turns({ first, read }: { first: Page<FinishedTurn>; read: ReadPage<FinishedTurn> }) {
  const { items, more } = usePages(first, read, 'Earlier turns');
  return (
    <>
      <Table
        caption="Finished turns"
        columns={['Turn', 'Games', 'Average', 'Wins', 'Prize']}
        rows={items.map(({ at, games, average, wins, prizeName }) => [
          <Time key={at} at={at} />,
          games,
          average,
          wins,
          prizeName ?? 'None',
        ])}
      />
      {more}
    </>
  );
}
