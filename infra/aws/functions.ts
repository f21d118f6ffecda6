/** The Lambda functions, each with its triggers and its permissions. */

import { Duration } from 'aws-cdk-lib';
import { EventBus, type IEventBus, Rule, Schedule } from 'aws-cdk-lib/aws-events';
import { LambdaFunction } from 'aws-cdk-lib/aws-events-targets';
import { PolicyStatement } from 'aws-cdk-lib/aws-iam';
import * as lambda from 'aws-cdk-lib/aws-lambda';
import { DynamoEventSource, SqsDlq } from 'aws-cdk-lib/aws-lambda-event-sources';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import { Queue, QueueEncryption } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import { PRIZES_STREAM } from '../../domain/streams.ts';
import { ARCHIVE_COLLECTION } from '../../functions/archiver/bucket.ts';
import { KEY_INDEX, LIST_INDEX } from '../../functions/core/schema.ts';
import { ENVIRONMENT } from '../../functions/environment.ts';
import { BUS_COLLECTION } from '../../functions/publisher/bus-subscription.ts';
import { bundledFunction, runEvery } from './bundled-function.ts';
import type { HouseBundle } from './house-bundle.ts';
import type { Storage } from './storage.ts';
import {
  appendOnly,
  followJournal,
  inCollections,
  JOURNAL,
  PUT,
  READ,
  READ_MANY,
  SUBSCRIPTIONS,
} from './table-grants.ts';

export const COLLECT_EVERY = Duration.hours(1);

export class ApiFunction extends Construct {
  readonly lambda: lambda.Function;

  constructor(scope: Construct, id: string, { log, roster, derived, secret }: Storage, folder: string) {
    super(scope, id);
    this.lambda = bundledFunction(this, 'api', {
      folder,
      // Lambda gives CPU in step with memory, and a request is mostly CPU spent in the SDK.
      memorySize: 1024,
      // Inside the gateway's 30 s, so that the caller hears the function's own "try again".
      timeout: Duration.seconds(25),
      environment: {
        [ENVIRONMENT.logTable]: log.tableName,
        [ENVIRONMENT.rosterTable]: roster.tableName,
        [ENVIRONMENT.derivedTable]: derived.tableName,
        [ENVIRONMENT.houseSecret]: secret.secretArn,
      },
      statements: [
        appendOnly(log, [KEY_INDEX, LIST_INDEX]),
        new PolicyStatement({
          actions: [...READ_MANY, ...PUT, 'dynamodb:DeleteItem'],
          resources: [roster.tableArn],
        }),
        // It stores the slots' odds, and reconciling does the projector's work. So it needs all but the other functions' positions.
        new PolicyStatement({
          actions: [...READ_MANY, ...PUT],
          resources: [derived.tableArn],
          conditions: {
            'ForAllValues:StringNotEquals': { 'dynamodb:LeadingKeys': [BUS_COLLECTION, ARCHIVE_COLLECTION] },
          },
        }),
        new PolicyStatement({ actions: ['secretsmanager:GetSecretValue'], resources: [secret.secretArn] }),
      ],
    });
  }
}

export class Projector extends Construct {
  readonly lambda: lambda.Function;
  /** A note of each batch that was given up on. Reconciling journals what it held. */
  readonly failures: Queue;

  constructor(scope: Construct, id: string, { log, derived }: Storage, house: HouseBundle) {
    super(scope, id);
    this.lambda = bundledFunction(this, 'projector', {
      folder: house.codeOf('projector'),
      memorySize: 512,
      timeout: Duration.minutes(2),
      environment: { [ENVIRONMENT.logTable]: log.tableName, [ENVIRONMENT.derivedTable]: derived.tableName },
      statements: [
        appendOnly(log, [KEY_INDEX], { 'ForAllValues:StringEquals': { 'dynamodb:LeadingKeys': [PRIZES_STREAM] } }),
        new PolicyStatement({ actions: READ, resources: [log.tableArn] }),
        inCollections(derived, [...READ_MANY, ...PUT], [...JOURNAL, ...SUBSCRIPTIONS]),
        inCollections(derived, READ, ['view-generations']),
      ],
    });
    runEvery(Duration.minutes(1), this, this.lambda);
    this.failures = new Queue(this, 'Failures', {
      retentionPeriod: Duration.days(14),
      encryption: QueueEncryption.SQS_MANAGED,
      enforceSSL: true,
    });
    this.lambda.addEventSource(
      new DynamoEventSource(log, {
        // LATEST can miss what is written while the mapping is being made.
        startingPosition: lambda.StartingPosition.TRIM_HORIZON,
        // Each batch is one journal entry and one write of each view that changed, so waiting a little saves most of them.
        batchSize: 250,
        maxBatchingWindow: Duration.seconds(2),
        reportBatchItemFailures: true,
        // By default a bad record would block its shard for a day.
        retryAttempts: 8,
        bisectBatchOnError: true,
        onFailure: new SqsDlq(this.failures),
      }),
    );
  }
}

interface PublisherProps {
  storage: Storage;
  /** The bus, or its name or ARN. */
  eventBus: IEventBus | string;
  includeSpins: boolean;
}

export class Publisher extends Construct {
  readonly lambda: lambda.Function;

  constructor(scope: Construct, id: string, { storage: { log, derived }, eventBus, includeSpins }: PublisherProps) {
    super(scope, id);
    const busArn = arnOf(this, eventBus);
    this.lambda = bundledFunction(this, 'publisher', {
      // It reads each commit from the log, which is mostly CPU spent in the SDK.
      memorySize: 1024,
      timeout: Duration.minutes(1),
      environment: {
        [ENVIRONMENT.logTable]: log.tableName,
        [ENVIRONMENT.derivedTable]: derived.tableName,
        [ENVIRONMENT.eventBus]: busArn,
        [ENVIRONMENT.eventBusSpins]: String(includeSpins),
      },
      statements: [
        ...followJournal(log, derived, BUS_COLLECTION),
        new PolicyStatement({ actions: ['events:PutEvents', 'events:DescribeEventBus'], resources: [busArn] }),
      ],
    });
    runEvery(Duration.minutes(1), this, this.lambda);
  }
}

interface CollectorProps {
  /** The gateway's own address, which works before the site's DNS record does. */
  apiUrl: string;
  bucket: IBucket;
}

export class Collector extends Construct {
  readonly lambda: lambda.Function;

  constructor(scope: Construct, id: string, { apiUrl, bucket }: CollectorProps) {
    super(scope, id);
    this.lambda = bundledFunction(this, 'collector', {
      memorySize: 256,
      timeout: Duration.minutes(1),
      environment: { [ENVIRONMENT.apiUrl]: apiUrl, [ENVIRONMENT.checkpointBucket]: bucket.bucketName },
      // The action is named, since CDK's put grant can also set an object's retention and legal hold.
      statements: [new PolicyStatement({ actions: ['s3:PutObject'], resources: [bucket.arnForObjects('*')] })],
    });
    // Lambda tries a failed run twice more, within a few minutes.
    new Rule(this, 'Tick', { schedule: Schedule.rate(COLLECT_EVERY), targets: [new LambdaFunction(this.lambda)] });
  }
}

function arnOf(scope: Construct, bus: IEventBus | string): string {
  if (typeof bus !== 'string') return bus.eventBusArn;
  return bus.startsWith('arn:') ? bus : EventBus.fromEventBusName(scope, 'Bus', bus).eventBusArn;
}
