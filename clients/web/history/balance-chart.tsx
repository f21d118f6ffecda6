import type { PlayerView } from '../../../api/answers.ts';
import { dollars } from '../../../domain/money.ts';
import type { PlayerEvent } from '../../../domain/player/events.ts';
import type { PlayerCommit } from './commit-list.tsx';

function gainCents(event: PlayerEvent): number {
  if (event.type === 'CreditGranted') return event.amountCents;
  return event.type === 'Spun' && event.game !== 'prize' ? event.winCents - event.stakeCents : 0;
}

/** Wallet plus machine after each commit, oldest first. Worked back from the head, so a long history need not be read. */
function balances(newestFirst: PlayerCommit[], head: PlayerView): { version: number; cents: number }[] {
  let cents = head.walletCents + head.machineCents;
  return newestFirst
    .map(({ version, events }) => {
      const point = { version, cents };
      for (const event of events) cents -= gainCents(event);
      return point;
    })
    .reverse();
}

export function BalanceChart({
  commits,
  head,
  marked,
}: {
  commits: PlayerCommit[];
  head: PlayerView;
  marked: number | null;
}) {
  const points = balances(commits, head);
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last) return null;
  const low = points.reduce((least, { cents }) => Math.min(least, cents), first.cents);
  const high = points.reduce((most, { cents }) => Math.max(most, cents), first.cents);
  const x = (version: number) => (100 * (version - first.version)) / Math.max(last.version - first.version, 1);
  const y = (cents: number) => (high === low ? 50 : 92 - (84 * (cents - low)) / (high - low));
  const line = `M0 ${y(first.cents)}${points.map(({ version, cents }) => `L${x(version)} ${y(cents)}`).join('')}H100`;
  const summary = `From ${dollars(first.cents)} at version ${first.version} to ${dollars(last.cents)} at version ${last.version}`;
  return (
    <figure class="balance-chart">
      <div class="scale">
        <span>{dollars(high)}</span>
        {low < high && <span>{dollars(low)}</span>}
      </div>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label={summary}>
        <path class="area" d={`${line}V100H0z`} />
        <path class="line" d={line} />
        {marked !== null && marked >= first.version && <path class="mark" d={`M${x(marked)} 0V100`} />}
      </svg>
      <figcaption class="hint">Wallet plus machine. {summary}.</figcaption>
    </figure>
  );
}
