/** Finds a deployed house's tables and secret. */
import {
  type CloudFormationClient,
  DescribeStacksCommand,
  paginateListStackResources,
} from '@aws-sdk/client-cloudformation';
import { BackupError } from './errors.ts';

/** CDK makes a logical id from the construct's path, which ends in these names wherever the house is put. */
const TABLE_ID = /Storage(Log|Roster|Derived)\w*[0-9A-F]{8}$/;

export async function findStack(client: CloudFormationClient, StackName: string) {
  const tables: { kind: string; name: string }[] = [];
  for await (const { StackResourceSummaries = [] } of paginateListStackResources({ client }, { StackName })) {
    for (const { ResourceType, LogicalResourceId = '', PhysicalResourceId: name } of StackResourceSummaries) {
      const kind = TABLE_ID.exec(LogicalResourceId)?.[1];
      if (ResourceType === 'AWS::DynamoDB::Table' && kind && name) tables.push({ kind, name });
    }
  }
  const [log, roster, derived] = ['Log', 'Roster', 'Derived'].map(
    (kind) => tables.find((table) => table.kind === kind)?.name,
  );
  if (!log || !roster || !derived) {
    throw new BackupError(`The stack ${StackName} holds no house, or its deploy has not finished.`);
  }
  if (tables.length > 3) {
    throw new BackupError(`The stack ${StackName} holds several houses, or one on a restored log. Deploy a new stack.`);
  }

  const { Stacks = [] } = await client.send(new DescribeStacksCommand({ StackName }));
  const secretId = Stacks[0]?.Outputs?.find(({ Description }) =>
    Description?.startsWith('HouseSecret of '),
  )?.OutputValue;
  if (!secretId) throw new BackupError(`The stack ${StackName} does not name its secret. Deploy it from this release.`);
  return { tableNames: { log, roster, derived }, secretId };
}
