/** Numbers that CloudWatch counts from the log lines, so that no request spends a call on them. */
import { Duration, Names } from 'aws-cdk-lib';
import { Metric } from 'aws-cdk-lib/aws-cloudwatch';
import { FilterPattern, type ILogGroup, type JsonPattern, MetricFilter } from 'aws-cdk-lib/aws-logs';
import { Construct } from 'constructs';
import type { Functions } from './functions.ts';

export const PERIOD = Duration.minutes(5);

const isEvent = (name: string) => FilterPattern.stringValue('$.event', '=', name);
const CAUGHT_UP = FilterPattern.booleanValue('$.isCaughtUp', true);
const FAILED = FilterPattern.any(isEvent('journal_failed'), isEvent('follower_failed'));
const THROTTLED = FilterPattern.stringValue('$.status', '=', '429');

export type LogMetrics = ReturnType<typeof addLogMetrics>;

export function addLogMetrics(house: Construct, functions: Functions, accessLogs: ILogGroup) {
  const { play, api, projector, subscriber, publisher, archiver, collector } = functions;
  const scope = new Construct(house, 'Metrics');
  // A namespace for each house, or two in one account would add up.
  const namespace = `ReelLedger/${Names.uniqueResourceName(scope, { maxLength: 200 })}`;

  function count(metricName: string, sources: { logGroup: ILogGroup }[], filterPattern: JsonPattern, more = {}) {
    const filter = { filterPattern, metricNamespace: namespace, metricName, metricValue: '1', ...more };
    for (const [index, { logGroup }] of sources.entries()) {
      new MetricFilter(scope, `${metricName}${index || ''}`, { ...filter, logGroup });
    }
    return new Metric({ namespace, metricName, statistic: 'Sum', period: PERIOD });
  }
  const sum = (name: string, source: { logGroup: ILogGroup }, field: string, dimensions?: object) =>
    count(name, [source], FilterPattern.numberValue(field, '>=', 0), { metricValue: field, dimensions });

  // All slots are the one game `slots`. A replayed spin is logged without its game, so it is not counted again.
  const byGame = { game: '$.game' };
  return {
    spins: sum('Spins', play, '$.spins', byGame),
    stakeCents: sum('StakeCents', play, '$.stakeCents', byGame),
    winCents: sum('WinCents', play, '$.winCents', byGame),
    commitsWritten: count('CommitsWritten', [api, play], FilterPattern.booleanValue('$.committed', true)),
    batchesJournaled: count('BatchesJournaled', [projector], isEvent('batch')),
    /** The longest that a commit took to reach the projector. */
    journalLagMs: sum('JournalLagMs', projector, '$.lagMs').with({ statistic: 'Maximum' }),
    /** The most entries that a new instance of the projector would have had to read. */
    unsavedEntries: sum('UnsavedEntries', projector, '$.unsavedEntries').with({ statistic: 'Maximum' }),
    /** These three count the runs that left nothing to do. */
    subscriptionsCaughtUp: count('FollowersCaughtUp', [subscriber], CAUGHT_UP),
    busCaughtUp: publisher && count('BusCaughtUp', [publisher], CAUGHT_UP),
    archiveCaughtUp: archiver && count('ArchiveCaughtUp', [archiver], CAUGHT_UP),
    checkpointsKept: count('CheckpointsKept', [collector], isEvent('checkpoint_kept')),
    changedCommits: count('ChangedCommits', [projector, subscriber], isEvent('commit_changed')),
    gameFailures: count('GameFailures', [play], isEvent('game_failed')),
    projectorFailures: count('ProjectorFailures', [projector, subscriber], FAILED),
    /** An HTTP API has no metric of its own for the requests that it throttles. */
    throttledRequests: count('ThrottledRequests', [{ logGroup: accessLogs }], THROTTLED),
  };
}
