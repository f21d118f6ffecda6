/** The tables, the house secret and the checkpoints' bucket. Changing an id here would replace someone's data. */
import { Annotations, Duration, RemovalPolicy } from 'aws-cdk-lib';
import * as dynamodb from 'aws-cdk-lib/aws-dynamodb';
import * as s3 from 'aws-cdk-lib/aws-s3';
import { type ISecret, Secret } from 'aws-cdk-lib/aws-secretsmanager';
import { Construct } from 'constructs';
import { sha256Hex } from '../../domain/core/hash.ts';
import type { KeyAttribute, Keys, TableDefinition } from '../../functions/core/schema.ts';
import { ENVIRONMENT } from '../../functions/environment.ts';
import { TABLES } from '../../functions/store/tables.ts';
import type { Settings } from './check-props.ts';

export class Storage extends Construct {
  readonly log: dynamodb.ITable;
  readonly roster: dynamodb.ITable;
  readonly derived: dynamodb.ITable;
  /** Ends the id of whatever belongs to the journal in use. */
  readonly journalSuffix: string;
  /** When the journal in use was begun, if that was for a restored log. */
  readonly restoredAt: string | undefined;
  /** What a function needs to know of the log and the derived table. */
  readonly environment: Record<string, string>;
  readonly secret: ISecret;
  readonly checkpoints: s3.IBucket;

  constructor(scope: Construct, id: string, props: Settings) {
    super(scope, id);
    const { restoredLogStreamArn, logStreamArn, infrequentAccess, requestsPerSecond } = props;
    // After a restore the stack's own log stays, unused, as the record of what went wrong.
    const ownLog = table(this, 'Log', TABLES.log, props, {
      stream: dynamodb.StreamViewType.NEW_IMAGE,
      tableClass: infrequentAccess ? dynamodb.TableClass.STANDARD_INFREQUENT_ACCESS : undefined,
    });
    // CloudFormation names a table after its logical id.
    if (/StorageLog[\dA-F]{8}-/.test(restoredLogStreamArn ?? '')) {
      Annotations.of(this).addWarningV2(
        'reel-ledger:notRestored',
        "restoredLogStreamArn seems to name the stack's own log. It starts a new journal, so every earlier checkpoint fails. For a new stream, use logStreamArn. If this value is deployed already, keep it.",
      );
    }
    const streamArn = laterStream(restoredLogStreamArn, logStreamArn);
    this.log = streamArn ? logOf(this, streamArn) : ownLog;
    this.roster = table(this, 'Roster', TABLES.roster, props);
    // The old journal is ahead of a log that lost commits, so each restore gets an empty table, and the first stays.
    const derivedTable = (id: string) =>
      table(this, id, TABLES.derived, props, { stream: dynamodb.StreamViewType.KEYS_ONLY });
    const ownDerived = derivedTable('Derived');
    this.journalSuffix = restoredLogStreamArn ? `For${sha256Hex(restoredLogStreamArn).slice(0, 8)}` : '';
    this.derived = this.journalSuffix ? derivedTable(`Derived${this.journalSuffix}`) : ownDerived;
    this.restoredAt = restoredLogStreamArn && madeAt(restoredLogStreamArn);
    this.environment = {
      [ENVIRONMENT.logTable]: this.log.tableName,
      [ENVIRONMENT.derivedTable]: this.derived.tableName,
      // A commit takes one read unit. Several functions may be catching up at once, and play must keep its share.
      [ENVIRONMENT.commitsPerSecond]: String(
        Math.max(maxThroughput(requestsPerSecond).maxReadRequestUnits / 8, 4 * requestsPerSecond),
      ),
    };
    this.secret = new Secret(this, 'HouseSecret', {
      description: 'Reel Ledger derives server seeds from this. To replace "current", keep its value under a new name.',
      // Any change to this block makes CloudFormation generate a new value, which strands every seed in use.
      generateSecretString: {
        secretStringTemplate: '{}',
        generateStringKey: 'current',
        passwordLength: 64,
        excludePunctuation: true,
      },
      removalPolicy: removalPolicyFor(props.keepData),
    });
    this.checkpoints = checkpointBucket(this, props);
  }
}

const PRIVATE = {
  versioned: true,
  blockPublicAccess: s3.BlockPublicAccess.BLOCK_ALL,
  encryption: s3.BucketEncryption.S3_MANAGED,
  enforceSSL: true,
};

export function privateBucket(scope: Construct, id: string, keepData: boolean): s3.IBucket {
  return new s3.Bucket(scope, id, {
    ...PRIVATE,
    removalPolicy: removalPolicyFor(keepData),
    autoDeleteObjects: !keepData,
  });
}

/** Object Lock cannot be turned off, so a locked bucket is another resource, and a change of mind makes a new one. */
function checkpointBucket(scope: Construct, { keepData, checkpointLockDays }: Settings): s3.IBucket {
  if (checkpointLockDays === undefined) return privateBucket(scope, 'Checkpoints', keepData);
  return new s3.Bucket(scope, 'CheckpointsLocked', {
    ...PRIVATE,
    // Governance mode would let the account's owner delete them, and the owner is whom they are evidence against.
    objectLockDefaultRetention: s3.ObjectLockRetention.compliance(Duration.days(checkpointLockDays)),
    // Nobody can empty it, so deleting it would only make the stack's removal fail.
    removalPolicy: RemovalPolicy.RETAIN,
  });
}

export function removalPolicyFor(keepData: boolean): RemovalPolicy {
  return keepData ? RemovalPolicy.RETAIN : RemovalPolicy.DESTROY;
}

/**
 * A brake on spending, well above what play needs: a command writes a few units, with its index rows, and
 * reads one or two. A page of history reads up to 256, so even the smallest house may read a few a second.
 */
function maxThroughput(requestsPerSecond: number) {
  const between = (least: number, units: number) => Math.min(Math.max(least, units), TABLE_QUOTA_UNITS);
  return {
    maxReadRequestUnits: between(2000, 40 * requestsPerSecond),
    maxWriteRequestUnits: between(200, 10 * requestsPerSecond),
  };
}

const TABLE_QUOTA_UNITS = 40_000;

function table(
  scope: Construct,
  id: string,
  definition: TableDefinition,
  { keepData, requestsPerSecond }: Settings,
  more: Pick<dynamodb.TableProps, 'stream' | 'tableClass'> = {},
): dynamodb.Table {
  const created = new dynamodb.Table(scope, id, {
    ...keysOf(definition),
    billingMode: dynamodb.BillingMode.PAY_PER_REQUEST,
    ...maxThroughput(requestsPerSecond),
    ...more,
    pointInTimeRecoverySpecification: { pointInTimeRecoveryEnabled: true },
    deletionProtection: keepData,
    removalPolicy: removalPolicyFor(keepData),
  });
  for (const index of definition.indexes) {
    const { partitionKey, sortKey } = keysOf(index);
    const shape = { indexName: index.name, sortKey, projectionType: dynamodb.ProjectionType.KEYS_ONLY };
    if (index.scope === 'local') created.addLocalSecondaryIndex(shape);
    else created.addGlobalSecondaryIndex({ ...shape, partitionKey, ...maxThroughput(requestsPerSecond) });
  }
  return created;
}

function keysOf({ partitionKey, sortKey }: Keys) {
  const attribute = ({ name, type }: KeyAttribute) => ({
    name,
    type: type === 'S' ? dynamodb.AttributeType.STRING : dynamodb.AttributeType.NUMBER,
  });
  return { partitionKey: attribute(partitionKey), sortKey: attribute(sortKey) };
}

/** A stream's ARN ends in the time when it was made. */
const madeAt = (streamArn: string) => `${streamArn.slice(streamArn.lastIndexOf('/') + 1)}Z`;

/** So a setting that is left from an earlier mishap cannot put the house back on an old log. */
function laterStream(one: string | undefined, other: string | undefined): string | undefined {
  return one && other && madeAt(other) > madeAt(one) ? other : (one ?? other);
}

/** A table and a stream that the stack can use, though it may own neither. */
function logOf(scope: Construct, tableStreamArn: string): dynamodb.ITable {
  const tableArn = tableStreamArn.slice(0, tableStreamArn.lastIndexOf('/stream/'));
  return dynamodb.Table.fromTableAttributes(scope, 'RestoredLog', { tableArn, tableStreamArn });
}
