/**
 * Restores into a newly deployed house, whose projector keeps running. It finds the backup's journal already in place,
 * so it journals only what that lacks. Its subscriptions are paused, or they would take a commit that is not loaded yet
 * for a lost one, and book prizes at versions of the prize book that are still to come.
 */
import { CloudFormationClient } from '@aws-sdk/client-cloudformation';
import { type DynamoDBClient, paginateScan } from '@aws-sdk/client-dynamodb';
import { GetSecretValueCommand, PutSecretValueCommand, SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import pMap from 'p-map';
import { counted } from '../../domain/counted.ts';
import { ARCHIVE_COLLECTION } from '../../functions/archiver/bucket.ts';
import { DerivedTable } from '../../functions/core/derived-table.ts';
import { PAUSED, POSITIONS_COLLECTION } from '../../functions/core/journal/subscriptions.ts';
import type { LogItem } from '../../functions/core/schema.ts';
import { parseSecret } from '../../functions/house/keyring.ts';
import { BUS_COLLECTION } from '../../functions/publisher/bus-subscription.ts';
import { dynamoClient, dynamoStorage } from '../../functions/store/dynamodb.ts';
import type { TableName } from '../../functions/store/tables.ts';
import { fromDynamoJson } from '../local/database/dynamo-json.ts';
import { putRow, type TableRow } from '../local/database/load-rows.ts';
import { type Reporter, recoverFromLoss } from '../local/wound-back.ts';
import { findStack } from './deployed-stack.ts';
import { BackupError } from './errors.ts';
import type { LaterExport } from './later-export.ts';
import type { Backup } from './read-backup.ts';
import { type Redone, redo } from './redo.ts';
import { catchUp, openRestoredHouse } from './restore-steps.ts';

/** For a laptop's network, and for tables that throttle at their ceilings. */
const SDK_SETTINGS = {
  maxAttempts: 10,
  retryMode: 'adaptive',
  requestHandler: { connectionTimeout: 10_000, requestTimeout: 30_000, throwOnRequestTimeout: true },
};

const ROWS_AT_ONCE = 32;

/** A row of the derived table, for as long as a restore is unfinished. It has the backup's id, and the steps done. */
const PROGRESS = { collection: 'restore', id: 'progress' };

const PAUSES = [POSITIONS_COLLECTION, BUS_COLLECTION, ARCHIVE_COLLECTION].map((collection) => ({
  collection,
  id: PAUSED,
}));

/** As the AWS CLI finds it. The SDK reads `AWS_REGION` and the profile, but not `AWS_DEFAULT_REGION`. */
export async function findRegion(): Promise<string> {
  const { AWS_REGION, AWS_DEFAULT_REGION } = process.env;
  return AWS_REGION || AWS_DEFAULT_REGION || new CloudFormationClient().config.region();
}

/** The credentials are the user's own, found as the AWS CLI finds them. */
export async function restoreStack(
  backup: Backup,
  { stackName, region }: { stackName: string; region: string },
  reporter: Reporter,
  later: LaterExport | null = null,
): Promise<Redone | null> {
  const settings = { ...SDK_SETTINGS, region };
  const { tableNames, secretId } = await findStack(new CloudFormationClient(settings), stackName);
  const client = dynamoClient(settings);
  const storage = dynamoStorage(client, tableNames);
  const derived = new DerivedTable(storage.derived);
  const house = openRestoredHouse(backup, storage);

  const progress = await derived.get<string>(PROGRESS.collection, PROGRESS.id);
  if (progress && progress.value !== backup.id) {
    throw new BackupError(`A restore of another backup into ${stackName} has not finished. Run that one again.`);
  }
  if (!progress && !(await isEmpty(client, tableNames.log))) {
    throw new BackupError(`${stackName} is not empty: its log has commits. Nothing was changed. Deploy a new stack.`);
  }

  async function load(tables: TableName[], put: (content: TableRow) => Promise<unknown>): Promise<void> {
    const each = async (content: TableRow, index: number) => {
      if (!tables.includes(content.table)) return;
      await put(content);
      reporter.progress(`Restoring: ${counted(index, 'row')} loaded`);
    };
    await pMap(backup.rows(), each, { concurrency: ROWS_AT_ONCE });
  }

  /** Never overwrites a commit, even with the same one: an alarm would take that for tampering. */
  async function putCommit({ row }: TableRow): Promise<void> {
    const item = fromDynamoJson<LogItem>(row);
    if ((await house.log.append(item)) || (await house.log.hashAt(item)) === item.hash) return;
    throw new BackupError(
      `Somebody used ${stackName} during the restore, and wrote version ${item.version} of ${item.stream}. Deploy a new stack.`,
    );
  }

  // A step that is done is never repeated: the house may since have updated the rows that it wrote.
  const steps = [
    () => pMap(PAUSES, ({ collection, id }) => derived.putIfNewer(collection, { id, version: 1, value: null })),
    () => installSecret(new SecretsManagerClient(settings), backup, secretId),
    async () => {
      await load(['derived', 'roster'], (content) => putRow(content, storage));
      // Before the projector can add to the journal what the backup's lacked.
      await house.projections.journal.noteRestore(backup.id, house.clock.now());
    },
    () => load(['log'], putCommit),
    () => recoverFromLoss(house, backup.id, backup.playerIds, reporter),
    () => pMap(PAUSES, (pause) => storage.derived.delete(pause)),
    () => catchUp(house, reporter),
  ];
  const save = (version: number) =>
    derived.putIfNewer(PROGRESS.collection, { id: PROGRESS.id, version, value: backup.id });
  await save(0);
  for (const [index, step] of steps.entries()) {
    if (index < (progress?.version ?? 0)) continue;
    await step();
    await save(index + 1);
  }
  // Not among the steps, since a run that finishes an interrupted one may be the first to have an export.
  const redone = await redo(house, later, reporter);
  await storage.derived.delete(PROGRESS);
  return redone;
}

async function isEmpty(client: DynamoDBClient, TableName: string): Promise<boolean> {
  const pages = paginateScan({ client, pageSize: 1 }, { TableName, ConsistentRead: true });
  for await (const { Count } of pages) if (Count) return false;
  return true;
}

/** The stack's own key is kept, since a function that has read it may make seeds from it for five minutes more. */
async function installSecret(
  secrets: SecretsManagerClient,
  { secret, origin }: Backup,
  SecretId: string,
): Promise<void> {
  const { SecretString = '' } = await secrets.send(new GetSecretValueCommand({ SecretId }));
  const restored = parseSecret(secret).byId;
  const kept = [...parseSecret(SecretString).byId].flatMap(([id, key]) =>
    restored.has(id) ? [] : [[`stack-${id}`, key]],
  );
  const merged = { ...(origin && { origin }), ...Object.fromEntries(kept), ...JSON.parse(secret.trim()) };
  await secrets.send(new PutSecretValueCommand({ SecretId, SecretString: JSON.stringify(merged) }));
}
