/** The alarms. The runbook has a section for each, under the same name. */
import { Duration, Stack } from 'aws-cdk-lib';
import type { HttpApi } from 'aws-cdk-lib/aws-apigatewayv2';
import * as cloudwatch from 'aws-cdk-lib/aws-cloudwatch';
import { SnsAction } from 'aws-cdk-lib/aws-cloudwatch-actions';
import { PolicyStatement, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { Topic } from 'aws-cdk-lib/aws-sns';
import { EmailSubscription } from 'aws-cdk-lib/aws-sns-subscriptions';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import { LIST_INDEX } from '../../functions/core/schema.ts';
import { COLLECT_EVERY, type Functions } from './functions.ts';
import { type LogMetrics, PERIOD } from './log-metrics.ts';
import type { Storage } from './storage.ts';

export interface Watched {
  api: HttpApi;
  functions: Functions;
  failureQueue: IQueue;
  storage: Storage;
  metrics: LogMetrics;
}

const SUM = { statistic: 'Sum', period: PERIOD };
const MAXIMUM = { statistic: 'Maximum', period: PERIOD };

const WHEN_REACHED = {
  comparisonOperator: cloudwatch.ComparisonOperator.GREATER_THAN_OR_EQUAL_TO_THRESHOLD,
  // A house where nobody plays sends no numbers.
  treatMissingData: cloudwatch.TreatMissingData.NOT_BREACHING,
};
const WHEN_MISSING = {
  comparisonOperator: cloudwatch.ComparisonOperator.LESS_THAN_THRESHOLD,
  // A function that never runs sends no numbers either.
  treatMissingData: cloudwatch.TreatMissingData.BREACHING,
};

export function addAlarms(house: Construct, watched: Watched, email: string | undefined) {
  const scope = new Construct(house, 'Alarms');
  const topic = new Topic(scope, 'Topic', { enforceSSL: true });
  // The policy that demands TLS replaces the default one, which is what let CloudWatch publish.
  topic.addToResourcePolicy(
    new PolicyStatement({
      principals: [new ServicePrincipal('cloudwatch.amazonaws.com')],
      actions: ['sns:Publish'],
      resources: [topic.topicArn],
      conditions: { StringEquals: { 'aws:SourceAccount': Stack.of(scope).account } },
    }),
  );
  if (email) topic.addSubscription(new EmailSubscription(email));

  const alarms = Object.entries(conditions(watched)).map(([name, condition]) => {
    const { metric, threshold = 1, periods = 1, isHeartbeat, meaning } = condition;
    const alarm = new cloudwatch.Alarm(scope, name, {
      alarmDescription: `${meaning} See ${name} in Reel Ledger's docs/runbook.md.`,
      metric,
      threshold,
      evaluationPeriods: periods,
      datapointsToAlarm: isHeartbeat ? periods : 1,
      ...(isHeartbeat ? WHEN_MISSING : WHEN_REACHED),
    });
    alarm.addAlarmAction(new SnsAction(topic));
    return alarm;
  });
  return { topic, alarms };
}

interface Condition {
  metric: cloudwatch.IMetric;
  /** The alarm rings when one period's value is at least this. By default, 1. */
  threshold?: number;
  /** How many of the latest periods are looked at. By default, 1. */
  periods?: number;
  /** Reverses the test: the alarm rings when every one of those periods is below the threshold, or has no value. */
  isHeartbeat?: boolean;
  meaning: string;
}

function conditions({ api, functions, failureQueue, storage, metrics }: Watched): Record<string, Condition> {
  const { projector, subscriber, publisher } = functions;
  const throttles = Object.values(functions).flatMap((lambda) => lambda?.metricThrottles() ?? []);
  return {
    ServerErrors: { metric: api.metricServerError(SUM), meaning: 'The API answered 5xx.' },
    GameFailing: { metric: metrics.gameFailures, meaning: "A studio's game failed, has changed or is missing." },
    ApiThrottled: { metric: metrics.throttledRequests, threshold: 10, meaning: 'The gateway is answering 429.' },
    FunctionsThrottled: {
      metric: total('functionThrottles', throttles),
      meaning: "Lambda refused to run a function: the account's concurrency is used up.",
    },
    TablesThrottled: { metric: tableThrottles(storage), meaning: 'DynamoDB throttled a read or a write.' },
    JournalBehind: {
      metric: metrics.journalLagMs,
      threshold: Duration.minutes(1).toMilliseconds(),
      meaning: 'A commit took a minute or more to reach the journal.',
    },
    // The lag is logged only for a batch that succeeds. Lambda measures this one for those that fail too.
    ProjectorBehind: {
      metric: projector.metric('IteratorAge', MAXIMUM),
      threshold: Duration.minutes(5).toMilliseconds(),
      meaning: "The projector is five minutes or more behind the table's stream.",
    },
    VersionsUnsaved: {
      metric: metrics.unsavedEntries,
      // Eight minutes of the busiest house. A new instance reads so many in some seconds.
      threshold: 5000,
      meaning: 'The journaled versions are not being saved, so each new instance of the projector starts more slowly.',
    },
    ProjectorStopped: {
      ...writtenWithout(metrics.batchesJournaled, metrics),
      meaning:
        "Commits were written, and no batch was journaled. The projector's mapping or the stream may be disabled.",
    },
    ProjectorFailing: {
      metric: total('projectorFailures', [
        metrics.projectorFailures,
        projector.metricErrors(),
        subscriber.metricErrors(),
      ]),
      meaning: 'Writing the journal, a view or the prize book failed, and is being tried again.',
    },
    FollowersBehind: {
      ...writtenWithout(metrics.subscriptionsCaughtUp, metrics),
      meaning: 'Commits were written, and the prize book or a view has not caught up with the journal since.',
    },
    BatchesGivenUp: {
      metric: failureQueue.metricApproximateNumberOfMessagesVisible(MAXIMUM),
      meaning: 'The projector gave up on a batch. The journal may lack its commits until someone reconciles.',
    },
    CommitChanged: { metric: metrics.changedCommits, meaning: 'A commit in the log was changed, removed or damaged.' },
    CheckpointsStopped: {
      metric: metrics.checkpointsKept.with({ period: COLLECT_EVERY }),
      periods: 3,
      isHeartbeat: true,
      meaning: 'No checkpoint has reached the bucket for three hours.',
    },
    ...(metrics.archiveCaughtUp && {
      ArchiveBehind: {
        metric: metrics.archiveCaughtUp.with({ period: Duration.minutes(20) }),
        periods: 3,
        isHeartbeat: true,
        meaning: 'The archiver has not caught up with the journal for an hour. It is failing, stopped or slow.',
      },
    }),
    ...(publisher && {
      BusFailing: {
        metric: publisher.metricErrors(SUM),
        meaning: 'Events could not be sent to the event bus. They are kept, and tried again every minute.',
      },
    }),
    ...(metrics.busCaughtUp && {
      BusBehind: {
        ...writtenWithout(metrics.busCaughtUp, metrics),
        meaning: 'Commits were written, and the event bus has not caught up with the journal since.',
      },
    }),
  };
}

/**
 * Rings if commits were written in the previous period, and `progress` was zero both then and in this one. No other
 * alarm sees a function that never runs, since it logs no failure. Waiting a period lets a single commit ring the alarm,
 * but not one that is written at the end of a period and handled at the start of the next.
 */
function writtenWithout(progress: cloudwatch.Metric, { commitsWritten }: LogMetrics): Omit<Condition, 'meaning'> {
  const current = (id: string) => `FILL(${id}, 0)`;
  // Metric math cannot shift a series, but DIFF is each value minus the one before it.
  const previous = (id: string) => `(${current(id)} - DIFF(${current(id)}))`;
  const metric = new cloudwatch.MathExpression({
    label: 'commitsWaiting',
    expression: `IF((${previous('progress')} + ${current('progress')}) == 0, ${previous('written')}, 0)`,
    usingMetrics: { written: commitsWritten, progress },
    period: PERIOD,
  });
  // A count from the logs can arrive late, after its period is no longer the latest.
  return { metric, periods: 3 };
}

function tableThrottles({ log, roster, derived }: Storage): cloudwatch.IMetric {
  const places: Record<string, string>[] = [
    { TableName: log.tableName },
    { TableName: log.tableName, GlobalSecondaryIndexName: LIST_INDEX },
    { TableName: roster.tableName },
    { TableName: derived.tableName },
  ];
  const metrics = places.flatMap((dimensionsMap) =>
    ['ReadThrottleEvents', 'WriteThrottleEvents'].map(
      (metricName) => new cloudwatch.Metric({ namespace: 'AWS/DynamoDB', metricName, dimensionsMap }),
    ),
  );
  return total('tableThrottles', metrics);
}

/** Gaps are filled in, because an alarm on DynamoDB's metrics keeps its state through them and would never clear. */
function total(label: string, metrics: cloudwatch.Metric[]): cloudwatch.IMetric {
  const usingMetrics = Object.fromEntries(metrics.map((metric, index) => [`${label}${index}`, metric.with(SUM)]));
  const expression = Object.keys(usingMetrics)
    .map((id) => `FILL(${id}, 0)`)
    .join(' + ');
  return new cloudwatch.MathExpression({ label, expression, usingMetrics, period: PERIOD });
}
