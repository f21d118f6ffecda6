/** The house's functions, each with its size, its triggers and its permissions. */
import { Duration } from 'aws-cdk-lib';
import { EventBus, type IEventBus, Rule, Schedule } from 'aws-cdk-lib/aws-events';
import { LambdaFunction } from 'aws-cdk-lib/aws-events-targets';
import { FilterCriteria, FilterRule, type Function as Lambda, StartingPosition } from 'aws-cdk-lib/aws-lambda';
import { DynamoEventSource, SqsDlq } from 'aws-cdk-lib/aws-lambda-event-sources';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import { Queue, QueueEncryption } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import { PRIZES_STREAM, playerStream } from '../../domain/streams.ts';
import { ARCHIVE_COLLECTION } from '../../functions/archiver/bucket.ts';
import { POSITIONS_COLLECTION } from '../../functions/core/journal/subscriptions.ts';
import { KEY_INDEX, LIST_INDEX } from '../../functions/core/schema.ts';
import { ENVIRONMENT } from '../../functions/environment.ts';
import { BUS_COLLECTION } from '../../functions/publisher/bus-subscription.ts';
import { athenaTables } from './athena-tables.ts';
import { bundledFunction } from './bundled-function.ts';
import type { Gateway } from './gateway.ts';
import {
  allow,
  FOLDED,
  followJournal,
  inPartitions,
  JOURNAL,
  PUT,
  putBatches,
  READ,
  READ_MANY,
  readLog,
} from './grants.ts';
import { privateBucket, type Storage } from './storage.ts';

/** Lambda gives CPU in step with memory, and a whole vCPU at this size. One thread gains nothing from more. */
const ONE_VCPU_MB = 1769;

/** Inside the gateway's 30 s, so that the caller hears the function's own "try again". */
const REQUEST_TIMEOUT = Duration.seconds(25);

export const COLLECT_EVERY = Duration.hours(1);

export type Functions = Record<'play' | 'api' | 'projector' | 'subscriber' | 'collector', Lambda> &
  Record<'publisher' | 'archiver', Lambda | undefined>;

export function addPlay(house: Construct, { log, derived, secret, environment }: Storage, folder: string) {
  return bundledFunction(new Construct(house, 'Play'), {
    folder,
    // A spin is mostly CPU spent in the SDK.
    memorySize: 1024,
    timeout: REQUEST_TIMEOUT,
    mapsOwnStacks: true,
    environment: { ...environment, [ENVIRONMENT.houseSecret]: secret.secretArn },
    initialPolicy: [
      readLog(log, [KEY_INDEX]),
      inPartitions(log, PUT, [playerStream('*')]),
      inPartitions(derived, ['dynamodb:GetItem', ...PUT], ['played-games']),
      allow(['secretsmanager:GetSecretValue'], secret.secretArn),
    ],
  });
}

export function addApi(house: Construct, storage: Storage, folder: string) {
  const { log, roster, derived, secret, restoredAt } = storage;
  return bundledFunction(new Construct(house, 'Api'), {
    folder,
    // A slot's odds take seconds of one thread.
    memorySize: ONE_VCPU_MB,
    timeout: REQUEST_TIMEOUT,
    mapsOwnStacks: true,
    environment: {
      ...storage.environment,
      [ENVIRONMENT.rosterTable]: roster.tableName,
      [ENVIRONMENT.houseSecret]: secret.secretArn,
      ...(restoredAt && { [ENVIRONMENT.restoredAt]: restoredAt }),
    },
    initialPolicy: [
      readLog(log, [KEY_INDEX, LIST_INDEX]),
      allow(PUT, log.tableArn),
      allow([...READ_MANY, ...PUT, 'dynamodb:DeleteItem'], roster.tableArn),
      // It stores the slots' odds, and reconciling writes the journal and the views. So it needs all but the other functions' positions.
      allow([...READ_MANY, ...PUT], derived.tableArn, {
        'ForAllValues:StringNotEquals': { 'dynamodb:LeadingKeys': [BUS_COLLECTION, ARCHIVE_COLLECTION] },
      }),
      putBatches(derived),
      allow(['secretsmanager:GetSecretValue'], secret.secretArn),
    ],
  });
}

export function addProjector(house: Construct, { log, derived, environment }: Storage) {
  const scope = new Construct(house, 'Projector');
  const projector = bundledFunction(scope, {
    // The shards' instances race for each entry, and lose less often the sooner each has its own ready.
    memorySize: 1024,
    timeout: Duration.minutes(2),
    every: Duration.minutes(1),
    environment,
    initialPolicy: [
      readLog(log),
      inPartitions(derived, [...READ_MANY, ...PUT], JOURNAL),
      inPartitions(derived, READ, [POSITIONS_COLLECTION]),
    ],
  });
  // It gets a note of each batch that was given up on. Reconciling journals what that held.
  const failureQueue = new Queue(scope, 'Failures', {
    retentionPeriod: Duration.days(14),
    encryption: QueueEncryption.SQS_MANAGED,
    enforceSSL: true,
  });
  projector.addEventSource(
    new DynamoEventSource(log, {
      // LATEST can miss what is written while the mapping is being made.
      startingPosition: StartingPosition.TRIM_HORIZON,
      // Each batch is one journal entry, so waiting a little saves most of them.
      batchSize: 250,
      maxBatchingWindow: Duration.seconds(2),
      reportBatchItemFailures: true,
      // By default a bad record would block its shard for a day.
      retryAttempts: 8,
      bisectBatchOnError: true,
      onFailure: new SqsDlq(failureQueue),
    }),
  );
  return { projector, failureQueue };
}

/** Of all that is written to the derived table, the journal's entries. Their ids are indexes, padded with zeros. */
const NEW_ENTRIES = {
  dynamodb: { Keys: { collection: { S: FilterRule.beginsWith('journal-') }, id: { S: FilterRule.beginsWith('0') } } },
};

export function addSubscriber(house: Construct, { log, derived, environment }: Storage, folder: string) {
  const subscriber = bundledFunction(new Construct(house, 'Subscriber'), {
    folder,
    // One instance reads and folds every commit of the house.
    memorySize: ONE_VCPU_MB,
    timeout: Duration.minutes(2),
    every: Duration.minutes(1),
    environment,
    initialPolicy: [
      readLog(log, [KEY_INDEX]),
      inPartitions(log, PUT, [PRIZES_STREAM]),
      inPartitions(derived, READ, [...JOURNAL, 'view-generations']),
      inPartitions(derived, [...READ_MANY, ...PUT], [POSITIONS_COLLECTION, ...FOLDED]),
      putBatches(derived),
    ],
  });
  // A record only wakes it, and the next record or tick does the same work. So none is kept or sent again.
  subscriber.addEventSource(
    new DynamoEventSource(derived, {
      startingPosition: StartingPosition.TRIM_HORIZON,
      filters: [FilterCriteria.filter(NEW_ENTRIES)],
      // A run writes each view that changed once, so waiting a little saves most of those writes.
      maxBatchingWindow: Duration.seconds(2),
      retryAttempts: 0,
    }),
  );
  return subscriber;
}

export function addPublisher(house: Construct, storage: Storage, bus: IEventBus | string, includeSpins = false) {
  const scope = new Construct(house, 'Publisher');
  const busArn = arnOf(scope, bus);
  return bundledFunction(scope, {
    // It reads each commit from the log, which is mostly CPU spent in the SDK.
    memorySize: 1024,
    timeout: Duration.minutes(1),
    every: Duration.minutes(1),
    environment: {
      ...storage.environment,
      [ENVIRONMENT.eventBus]: busArn,
      [ENVIRONMENT.eventBusSpins]: String(includeSpins),
    },
    initialPolicy: [
      ...followJournal(storage, BUS_COLLECTION),
      allow(['events:PutEvents', 'events:DescribeEventBus'], busArn),
    ],
  });
}

function arnOf(scope: Construct, bus: IEventBus | string): string {
  if (typeof bus !== 'string') return bus.eventBusArn;
  return bus.startsWith('arn:') ? bus : EventBus.fromEventBusName(scope, 'Bus', bus).eventBusArn;
}

export function addArchiver(house: Construct, storage: Storage, keepData: boolean) {
  const scope = new Construct(house, 'Archiver');
  // An archive holds one journal, so a new journal gets a new bucket.
  const bucket = privateBucket(storage, `Archive${storage.journalSuffix}`, keepData);
  const databaseName = athenaTables(scope, bucket);
  const archiver = bundledFunction(scope, {
    // It reads each commit from the log, hashes it and gzips it.
    memorySize: ONE_VCPU_MB,
    timeout: Duration.minutes(10),
    every: Duration.minutes(5),
    environment: { ...storage.environment, [ENVIRONMENT.archiveBucket]: bucket.bucketName },
    initialPolicy: [
      ...followJournal(storage, ARCHIVE_COLLECTION),
      allow(['s3:PutObject', 's3:GetObject'], bucket.arnForObjects('*')),
    ],
  });
  return { archiver, bucket, databaseName };
}

/** It asks at the gateway's own address, which works before the site's DNS record does. */
export function addCollector(house: Construct, gateway: Gateway, bucket: IBucket) {
  const scope = new Construct(house, 'Collector');
  // Its schedule starts as soon as it is made, and the first run needs the route.
  scope.node.addDependency(gateway);
  const collector = bundledFunction(scope, {
    memorySize: 256,
    timeout: Duration.minutes(1),
    environment: {
      [ENVIRONMENT.apiUrl]: `https://${gateway.domainName}`,
      [ENVIRONMENT.checkpointBucket]: bucket.bucketName,
    },
    // The action is named, since CDK's put grant can also set an object's retention and legal hold.
    initialPolicy: [allow(['s3:PutObject'], bucket.arnForObjects('*'))],
  });
  // Unlike the others' runs, one that fails is tried twice more, within a few minutes.
  new Rule(scope, 'Tick', { schedule: Schedule.rate(COLLECT_EVERY), targets: [new LambdaFunction(collector)] });
  return collector;
}
