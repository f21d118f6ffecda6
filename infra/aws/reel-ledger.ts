import { Annotations } from 'aws-cdk-lib';
import type { IDistribution } from 'aws-cdk-lib/aws-cloudfront';
import type { Dashboard } from 'aws-cdk-lib/aws-cloudwatch';
import type { IUserPool, IUserPoolClient } from 'aws-cdk-lib/aws-cognito';
import type { ITable } from 'aws-cdk-lib/aws-dynamodb';
import type { Function as LambdaFunction } from 'aws-cdk-lib/aws-lambda';
import type { ILogGroup } from 'aws-cdk-lib/aws-logs';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import type { ISecret } from 'aws-cdk-lib/aws-secretsmanager';
import type { ITopic } from 'aws-cdk-lib/aws-sns';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import { Alarms } from './alarms.ts';
import { Archiver } from './archive.ts';
import { stageAssets } from './assets.ts';
import { houseDashboard } from './dashboard.ts';
import { addEntrance } from './entrance.ts';
import { ApiFunction, Collector, Projector, Publisher } from './functions.ts';
import { bundleHouse } from './house-bundle.ts';
import { LogMetrics } from './log-metrics.ts';
import { checkProps, type ReelLedgerProps, SetupError } from './props.ts';
import { Storage } from './storage.ts';

export type { ReelLedgerProps };

/**
 * A whole house on AWS, as one construct. Never rename or move it once it is deployed: CloudFormation would start an
 * empty house beside the old data.
 */
export class ReelLedger extends Construct {
  /** The origin of the pages and the API, as `--url` takes it. */
  readonly url: string;
  /** What the DNS record of `domainName` points at. */
  readonly distribution: IDistribution;
  /** Your backend's Cognito client. There is none without the prop `serviceClient`. */
  readonly serviceClient: IUserPoolClient | undefined;
  /** The log in use: the restored one, if there is one. */
  readonly logTable: ITable;
  /** Seeds and the signing key derive from it. `restore --stack` needs its ARN as the stack's output `HouseSecret`. */
  readonly houseSecret: ISecret;
  /** Gets a checkpoint every hour. Let auditors list and read its versions. */
  readonly checkpointBucket: IBucket;
  /** Holds the archive. Let auditors and analysts read it. There is none without the prop `archive`. */
  readonly archiveBucket: IBucket | undefined;
  /** The name of the Glue database that has the archive's tables for Athena. */
  readonly archiveDatabaseName: string | undefined;
  /** Serves every route. */
  readonly apiFunction: LambdaFunction;
  /** Reads the log's stream, and writes the journal, the views and the prize book. */
  readonly projectorFunction: LambdaFunction;
  /** Sends the events to `eventBus`. There is none without that prop. */
  readonly publisherFunction: LambdaFunction | undefined;
  /** Copies the checkpoints to `checkpointBucket`. */
  readonly collectorFunction: LambdaFunction;
  /** Adds the journal's new commits to `archiveBucket`. */
  readonly archiverFunction: LambdaFunction | undefined;
  /** The gateway's line for each request, including those that never reach the API function. */
  readonly accessLogs: ILogGroup;
  /** Gets a message for each batch that the projector gave up on. */
  readonly failureQueue: IQueue;
  /** Gets every alarm. Subscribe to it for more than `alarmEmail`. */
  readonly alarmTopic: ITopic;
  /** The alarms, the traffic, and each game's spins, stakes and wins. */
  readonly dashboard: Dashboard;
  private readonly pool: IUserPool | undefined;

  constructor(scope: Construct, id: string, props: ReelLedgerProps = {}) {
    super(scope, id);
    checkProps(props);
    const { managerEmail, alarmEmail = managerEmail, restoredLogStreamArn, checkpointLockDays, eventBus } = props;
    const { requestsPerSecond = 100, keepData = true, eventBusSpins = false } = props;

    const house = bundleHouse(this, props.house);
    const apiCode = house.codeOf('api');
    const assets = props.assets ? stageAssets(this, props.assets, apiCode) : null;
    const storage = new Storage(this, 'Storage', {
      keepData,
      requestsPerSecond,
      restoredLogStreamArn,
      checkpointLockDays,
    });
    const apiFunction = new ApiFunction(this, 'Api', storage, assets?.apiCode ?? apiCode);
    const projector = new Projector(this, 'Projector', storage, house);
    const publisher = eventBus
      ? new Publisher(this, 'Publisher', { storage, eventBus, includeSpins: eventBusSpins })
      : undefined;
    const archiver = props.archive
      ? new Archiver(this, 'Archiver', storage, { keepData, requestsPerSecond })
      : undefined;

    const { gateway, site, accounts } = addEntrance(this, apiFunction.lambda, {
      ...props,
      stagedAssets: assets?.site,
      requestsPerSecond,
      keepData,
    });

    const collector = new Collector(this, 'Collector', {
      apiUrl: `https://${gateway.domainName}`,
      bucket: storage.checkpoints,
    });
    // Its schedule starts as soon as it is made, and the first run needs the route.
    collector.node.addDependency(gateway);

    const metrics = new LogMetrics(this, 'Metrics', {
      api: apiFunction.lambda.logGroup,
      projector: projector.lambda.logGroup,
      publisher: publisher?.lambda.logGroup,
      archiver: archiver?.lambda.logGroup,
      collector: collector.lambda.logGroup,
      access: gateway.accessLogs,
    });
    const watched = { api: gateway.api, apiFunction, projector, publisher, archiver, collector, storage, metrics };
    const alarms = new Alarms(this, 'Alarms', watched, alarmEmail);
    if (!alarmEmail) {
      Annotations.of(this).addWarningV2(
        'reel-ledger:nobodyToTell',
        props.issuer
          ? 'alarmEmail is not set, so this deploy sends alarms to nobody.'
          : 'Neither managerEmail nor alarmEmail is set, so this deploy invites no manager and sends alarms to nobody.',
      );
    }

    this.url = site.url;
    this.distribution = site.distribution;
    this.pool = accounts?.pool;
    this.serviceClient = accounts?.serviceClient;
    this.logTable = storage.log;
    this.houseSecret = storage.secret;
    this.checkpointBucket = storage.checkpoints;
    this.archiveBucket = archiver?.bucket;
    this.archiveDatabaseName = archiver?.databaseName;
    this.archiverFunction = archiver?.lambda;
    this.apiFunction = apiFunction.lambda;
    this.projectorFunction = projector.lambda;
    this.publisherFunction = publisher?.lambda;
    this.collectorFunction = collector.lambda;
    this.accessLogs = gateway.accessLogs;
    this.failureQueue = projector.failures;
    this.alarmTopic = alarms.topic;
    this.dashboard = houseDashboard(this, watched, alarms.all, house.games);
  }

  /** The Cognito accounts, whose groups are the roles. Throws for a house with an `issuer`, which has none. */
  get userPool(): IUserPool {
    if (!this.pool) throw new SetupError('This house has no userPool, since its accounts are those of its issuer.');
    return this.pool;
  }
}
