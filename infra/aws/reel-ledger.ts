import { Annotations, Stack } from 'aws-cdk-lib';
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
import { addAlarms } from './alarms.ts';
import { stageAssets } from './assets.ts';
import { TRACING } from './bundled-function.ts';
import { checkProps, SetupError } from './check-props.ts';
import { houseDashboard } from './dashboard.ts';
import { addEntrance } from './entrance.ts';
import { addApi, addArchiver, addCollector, addPlay, addProjector, addPublisher, addSubscriber } from './functions.ts';
import { bundleHouse } from './house-bundle.ts';
import { addLogMetrics } from './log-metrics.ts';
import { LOG_RETENTION } from './logs.ts';
import { addOutputs, nextStep } from './outputs.ts';
import type { ReelLedgerProps } from './props.ts';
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
  /** Seeds and the signing key derive from it. */
  readonly houseSecret: ISecret;
  /** Gets a checkpoint every hour. Let auditors list and read its versions. */
  readonly checkpointBucket: IBucket;
  /** Holds the archive. Let auditors and analysts read it. There is none without the prop `archive`. */
  readonly archiveBucket: IBucket | undefined;
  /** The name of the Glue database that has the archive's tables for Athena. */
  readonly archiveDatabaseName: string | undefined;
  /** Serves a player's money and spins. */
  readonly playFunction: LambdaFunction;
  /** Serves every other route. */
  readonly apiFunction: LambdaFunction;
  /** Reads the log's stream, and writes the journal. */
  readonly projectorFunction: LambdaFunction;
  /** Follows the journal, and writes the views and the prize book. */
  readonly subscriberFunction: LambdaFunction;
  /** Sends the events to `eventBus`. There is none without that prop. */
  readonly publisherFunction: LambdaFunction | undefined;
  /** Copies the checkpoints to `checkpointBucket`. */
  readonly collectorFunction: LambdaFunction;
  /** Adds the journal's new commits to `archiveBucket`. */
  readonly archiverFunction: LambdaFunction | undefined;
  /** The gateway's line for each request, including those that never reach a function. */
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
    const { managerEmail, alarmEmail = managerEmail, eventBus, requestsPerSecond = 100, keepData = true } = props;
    const settings = { ...props, requestsPerSecond, keepData };
    this.node.setContext(TRACING, props.tracing);
    this.node.setContext(LOG_RETENTION, props.logRetentionDays);

    const house = bundleHouse(this, props.house);
    const apiCode = house.codeOf('api');
    const assets = props.assets ? stageAssets(this, props.assets, apiCode) : null;
    const storage = new Storage(this, 'Storage', settings);
    const play = addPlay(this, storage, house.codeOf('play'));
    const api = addApi(this, storage, assets?.apiCode ?? apiCode);
    const { projector, failureQueue } = addProjector(this, storage);
    const subscriber = addSubscriber(this, storage, house.codeOf('subscriber'));
    const publisher = eventBus ? addPublisher(this, storage, eventBus, props.eventBusSpins) : undefined;
    const archive = props.archive ? addArchiver(this, storage, keepData) : undefined;
    const { gateway, site, accounts } = addEntrance(this, { play, api }, settings, assets?.site);
    const collector = addCollector(this, gateway, storage.checkpoints);

    const functions = { play, api, projector, subscriber, collector, publisher, archiver: archive?.archiver };
    const metrics = addLogMetrics(this, functions, gateway.accessLogs);
    const watched = { api: gateway.api, functions, failureQueue, storage, metrics };
    const { topic, alarms } = addAlarms(this, watched, alarmEmail);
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
    this.archiveBucket = archive?.bucket;
    this.archiveDatabaseName = archive?.databaseName;
    this.archiverFunction = archive?.archiver;
    this.playFunction = play;
    this.apiFunction = api;
    this.subscriberFunction = subscriber;
    this.projectorFunction = projector;
    this.publisherFunction = publisher;
    this.collectorFunction = collector;
    this.accessLogs = gateway.accessLogs;
    this.failureQueue = failureQueue;
    this.alarmTopic = topic;
    this.dashboard = houseDashboard(this, watched, alarms, house.games);

    const { region } = Stack.of(this);
    addOutputs(this, {
      Url: this.url,
      NextStep: nextStep(this.url, this.distribution.distributionDomainName, props),
      DomainTarget: props.domainName && this.distribution.distributionDomainName,
      SignInFromTerminal: `npx reel-ledger login --url ${this.url}`,
      Dashboard: `https://${region}.console.aws.amazon.com/cloudwatch/home?region=${region}#dashboards/dashboard/${this.dashboard.dashboardName}`,
      UserPoolId: this.pool?.userPoolId,
      ServiceClientId: this.serviceClient?.userPoolClientId,
      LogTable: this.logTable.tableName,
      HouseSecret: this.houseSecret.secretArn,
      CheckpointBucket: this.checkpointBucket.bucketName,
      ArchiveBucket: this.archiveBucket?.bucketName,
      ArchiveDatabase: this.archiveDatabaseName,
      ProjectorFunction: this.projectorFunction.functionName,
      SubscriberFunction: this.subscriberFunction.functionName,
      FailureQueue: this.failureQueue.queueUrl,
      PlayLogs: this.playFunction.logGroup.logGroupName,
      ApiLogs: this.apiFunction.logGroup.logGroupName,
      ProjectorLogs: this.projectorFunction.logGroup.logGroupName,
      SubscriberLogs: this.subscriberFunction.logGroup.logGroupName,
      PublisherLogs: this.publisherFunction?.logGroup.logGroupName,
      ArchiverLogs: this.archiverFunction?.logGroup.logGroupName,
      CollectorLogs: this.collectorFunction.logGroup.logGroupName,
      AccessLogs: this.accessLogs.logGroupName,
    });
  }

  /** The Cognito accounts, whose groups are the roles. Throws for a house with an `issuer`, which has none. */
  get userPool(): IUserPool {
    if (!this.pool) throw new SetupError('This house has no userPool, since its accounts are those of its issuer.');
    return this.pool;
  }
}
