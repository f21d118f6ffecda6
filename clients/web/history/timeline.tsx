import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { PlayerAnswer } from '../../../api/answers/shapes.ts';
import type { CallOptions } from '../../../api/client/methods.ts';
import { useHouse } from '../house/house.ts';
import { Loaded, useLastFound, useLoad } from '../parts/loading.tsx';
import { Audit } from './audit.tsx';
import { BalanceChart } from './balance-chart.tsx';
import { CommitList } from './commit-list.tsx';
import { balanceOf, historyReader, PAGE_COMMITS } from './history-reader.ts';
import { OwnSeed } from './own-seed.tsx';
import { type Moment, StateThen } from './state-then.tsx';

/** One player's history. New commits are added to it without disturbing the reader's place. */
export function Timeline({ head }: { head: PlayerAnswer }) {
  const { client, holds } = useHouse();
  const reader = useMemo(() => historyReader(client, head), []);
  /** The versions in the list. With no `to`, it follows the head. */
  const [span, setSpan] = useState<{ from: number; to?: number }>({ from: head.version - PAGE_COMMITS + 1 });
  const [from, to] = [Math.max(span.from, 1), Math.min(span.to ?? Infinity, head.version)];
  const [chosen, setChosen] = useState<Moment | null>(null);
  const moment = chosen ?? { version: head.version };

  const list = useLastFound(useLoad((call) => reader.list(from, to, call), [from, to]));
  const chart = useLastFound(useLoad((call) => reader.balances(head, call), [head.version]));
  const readPast = async (call: CallOptions) => (chosen ? client.getPlayer({ id: head.id, ...chosen }, call) : head);
  const past = useLastFound(useLoad(readPast, Object.values(moment)));
  const then = past.found?.value ?? head;

  useEffect(() => {
    const { version } = then;
    if (chosen && (version < from || version > to))
      setSpan({ from: version - PAGE_COMMITS / 2, to: version + PAGE_COMMITS / 2 - 1 });
  }, [then.version]);

  /** The version to scroll to, once the list has it. */
  const goal = useRef<number | null>(null);
  useEffect(() => {
    const row = goal.current === then.version && document.querySelector('.commit-list .marked');
    if (!row) return;
    row.scrollIntoView({ block: 'center' });
    goal.current = null;
  });
  function goTo(version: number): void {
    goal.current = version;
    setChosen({ version });
  }

  return (
    <div class="history">
      <section class="panel balance">
        <h2>Balance</h2>
        <Loaded from={chart}>
          {(balances) => <BalanceChart {...balances} marked={balanceOf(then)} onChoose={goTo} />}
        </Loaded>
      </section>
      <div class="stack side">
        <StateThen head={head} moment={moment} then={then} problem={past.problem} onMoment={setChosen} />
        <Audit player={head} />
        {holds(head) && !head.removed && <OwnSeed player={head} />}
      </div>
      <section class="panel commits">
        <h2>Commits, newest first</h2>
        {to < head.version && (
          <button type="button" onClick={() => setSpan({ from, to: to + PAGE_COMMITS })}>
            Later commits
          </button>
        )}
        <Loaded from={list}>
          {(found) => <CommitList {...found} marked={chosen && then} onChoose={(version) => setChosen({ version })} />}
        </Loaded>
        {from > 1 && (
          <button type="button" onClick={() => setSpan({ ...span, from: from - PAGE_COMMITS })}>
            Earlier commits
          </button>
        )}
      </section>
    </div>
  );
}
