/** What a function may do, by the name of each action. */
import type { ITable } from 'aws-cdk-lib/aws-dynamodb';
import { type Conditions, PolicyStatement } from 'aws-cdk-lib/aws-iam';
import type { Storage } from './storage.ts';

/** Collections of the derived table. A collection is a partition, which is the smallest part that IAM can grant access to. */
export const JOURNAL = ['journal', 'journal-*'];
export const FOLDED = ['view/*', 'booked-sources'];

export const READ = ['dynamodb:GetItem', 'dynamodb:Query'];
export const READ_MANY = [...READ, 'dynamodb:BatchGetItem'];

/**
 * CDK's write grant would include update and delete. IAM cannot stop a put from overwriting, which is why an alarm
 * watches for changed commits.
 */
export const PUT = ['dynamodb:PutItem'];

export const allow = (actions: string[], resources: string | string[], conditions?: Conditions) =>
  new PolicyStatement({ actions, resources: [resources].flat(), conditions });

export const inPartitions = (table: ITable, actions: string[], partitions: string[]) =>
  allow(actions, table.tableArn, { 'ForAllValues:StringLike': { 'dynamodb:LeadingKeys': partitions } });

export const readLog = ({ tableArn }: ITable, indexes: string[] = []) =>
  allow(READ_MANY, [tableArn, ...indexes.map((name) => `${tableArn}/index/${name}`)]);

/** A batch can delete too, so it is allowed only where the rows can be folded again. */
export const putBatches = (derived: ITable) => inPartitions(derived, ['dynamodb:BatchWriteItem'], FOLDED);

/** For a function that follows the journal by itself: it reads entries and their commits, and keeps its position in `collection`. */
export const followJournal = ({ log, derived }: Storage, collection: string) => [
  readLog(log),
  inPartitions(derived, READ, JOURNAL),
  inPartitions(derived, [...READ_MANY, ...PUT], [collection]),
];
