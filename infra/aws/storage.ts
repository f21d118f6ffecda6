/** The tables, the house secret and the checkpoints' bucket. Changing an id here would replace someone's data. */
import { Duration, RemovalPolicy } from 'aws-cdk-lib';
import * as dynamodb from 'aws-cdk-lib/aws-dynamodb';
import * as s3 from 'aws-cdk-lib/aws-s3';
import { type ISecret, Secret } from 'aws-cdk-lib/aws-secretsmanager';
import { Construct } from 'constructs';
import { sha256Hex } from '../../domain/core/hash.ts';
import {
  DERIVED_TABLE,
  type KeyAttribute,
  type Keys,
  LOG_TABLE,
  type TableDefinition,
} from '../../functions/core/schema.ts';
import { ROSTER_TABLE } from '../../functions/store/tables.ts';

interface StorageProps {
  keepData: boolean;
  requestsPerSecond: number;
  restoredLogStreamArn: string | undefined;
  checkpointLockDays: number | undefined;
}

export class Storage extends Construct {
  readonly log: dynamodb.ITable;
  readonly roster: dynamodb.ITable;
  readonly derived: dynamodb.ITable;
  /** Ends the id of whatever belongs to the journal in use. */
  readonly journalSuffix: string;
  readonly secret: ISecret;
  readonly checkpoints: s3.IBucket;

  constructor(scope: Construct, id: string, props: StorageProps) {
    super(scope, id);
    // After a restore the stack's own log stays, unused, as the record of what went wrong.
    const ownLog = table(this, 'Log', LOG_TABLE, props, dynamodb.StreamViewType.NEW_IMAGE);
    this.log = props.restoredLogStreamArn ? restoredLog(this, props.restoredLogStreamArn) : ownLog;
    this.roster = table(this, 'Roster', ROSTER_TABLE, props);
    // The old journal is ahead of a restored log, so each restored stream gets an empty table, and the first stays.
    const ownDerived = table(this, 'Derived', DERIVED_TABLE, props);
    this.journalSuffix = props.restoredLogStreamArn ? `For${sha256Hex(props.restoredLogStreamArn).slice(0, 8)}` : '';
    this.derived = this.journalSuffix ? table(this, `Derived${this.journalSuffix}`, DERIVED_TABLE, props) : ownDerived;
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
function checkpointBucket(scope: Construct, { keepData, checkpointLockDays }: StorageProps): s3.IBucket {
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
export function maxThroughput(requestsPerSecond: number) {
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
  { keepData, requestsPerSecond }: StorageProps,
  stream?: dynamodb.StreamViewType,
): dynamodb.Table {
  const created = new dynamodb.Table(scope, id, {
    ...keysOf(definition),
    billingMode: dynamodb.BillingMode.PAY_PER_REQUEST,
    ...maxThroughput(requestsPerSecond),
    stream,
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

/** DynamoDB restores into a new table, which the stack can use but does not own. */
function restoredLog(scope: Construct, tableStreamArn: string): dynamodb.ITable {
  const tableArn = tableStreamArn.slice(0, tableStreamArn.lastIndexOf('/stream/'));
  return dynamodb.Table.fromTableAttributes(scope, 'RestoredLog', { tableArn, tableStreamArn });
}
