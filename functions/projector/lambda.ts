/** The projector function's entry point on AWS. */
import { setting } from '../environment.ts';
import { systemRuntime } from '../runtime.ts';
import { dynamoClient, dynamoStorage } from '../store/dynamodb.ts';
import { createProjector } from './handler.ts';

export const handler = createProjector({
  storage: dynamoStorage(dynamoClient(), { log: setting('logTable'), derived: setting('derivedTable') }),
  runtime: systemRuntime,
});
