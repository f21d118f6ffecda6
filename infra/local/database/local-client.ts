/** The real SDK client on the embedded database. Only its last two steps are replaced: signing, and the network. */
import type { DynamoDBClient, DynamoDBClientConfig } from '@aws-sdk/client-dynamodb';
import { dynamoClient } from '../../../functions/store/database.ts';
import type { EmbeddedDynamo } from './embedded-dynamo.ts';

/** All that the SDK would otherwise look for in the user's AWS settings, or on the network. */
export const LOCAL_SDK_SETTINGS = {
  endpoint: 'http://127.0.0.1',
  region: 'local',
  credentials: { accessKeyId: 'local', secretAccessKey: 'local' },
  defaultsMode: 'standard',
  retryMode: 'standard',
  useFipsEndpoint: false,
  useDualstackEndpoint: false,
  accountIdEndpointMode: 'disabled',
} satisfies DynamoDBClientConfig;

interface SdkRequest {
  headers: Record<string, string>;
  body: Uint8Array;
}

export function localClient(dynamo: EmbeddedDynamo): DynamoDBClient {
  // It warns that its later releases need Node 22, which says nothing about the one in the lockfile.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';
  async function handle({ headers, body }: SdkRequest, { abortSignal }: { abortSignal?: AbortSignal } = {}) {
    if (abortSignal?.aborted) throw Object.assign(new Error('Request aborted'), { name: 'AbortError' });
    const [statusCode, output] = await dynamo.call(headers['x-amz-target'] ?? '', new TextDecoder().decode(body));
    return { response: { statusCode, headers: {}, body: Buffer.from(JSON.stringify(output)) } };
  }
  return dynamoClient({
    ...LOCAL_SDK_SETTINGS,
    signer: { sign: async (request) => request },
    requestHandler: { handle },
  });
}
