/** What a function may do in the tables. */
import type { ITable } from 'aws-cdk-lib/aws-dynamodb';
import { PolicyStatement } from 'aws-cdk-lib/aws-iam';

/** Collections of the derived table. A collection is a partition, which is the smallest part that IAM can grant access to. */
export const JOURNAL = ['journal', 'journal-*'];
export const SUBSCRIPTIONS = ['followers', 'view/*', 'booked-sources'];

export const READ = ['dynamodb:GetItem', 'dynamodb:Query'];
export const READ_MANY = [...READ, 'dynamodb:BatchGetItem'];
export const PUT = ['dynamodb:PutItem'];

/**
 * The actions are named, since CDK's write grant includes update and delete. IAM cannot stop a `PutItem` from
 * overwriting, which is why an alarm watches for changed commits.
 */
export function appendOnly(log: ITable, indexes: string[], conditions?: Record<string, unknown>): PolicyStatement {
  return new PolicyStatement({
    actions: [...READ, ...PUT],
    resources: [log.tableArn, ...indexes.map((name) => `${log.tableArn}/index/${name}`)],
    conditions,
  });
}

export function inCollections(derived: ITable, actions: string[], collections: string[]): PolicyStatement {
  return new PolicyStatement({
    actions,
    resources: [derived.tableArn],
    conditions: { 'ForAllValues:StringLike': { 'dynamodb:LeadingKeys': collections } },
  });
}

/** For a function that follows the journal by itself: it reads entries and their commits, and keeps its position in `collection`. */
export function followJournal(log: ITable, derived: ITable, collection: string): PolicyStatement[] {
  return [
    new PolicyStatement({ actions: ['dynamodb:Query'], resources: [log.tableArn] }),
    inCollections(derived, READ, JOURNAL),
    inCollections(derived, [...READ_MANY, ...PUT], [collection]),
  ];
}
