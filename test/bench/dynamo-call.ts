/** DynamoDB's JSON protocol without the SDK, for the meter and for loading tables. */
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { json } from 'node:stream/consumers';

/** Runs an operation such as `PutItem`. A refusal rejects, with the answer's `statusCode` and `body`. */
export type DynamoCall = (operation: string, input: object) => Promise<object>;

/** dynalite wants a signature's parts to be there, and does not check them. */
const HEADERS = {
  'content-type': 'application/x-amz-json-1.0',
  authorization: 'AWS4-HMAC-SHA256 Credential=local, SignedHeaders=host, Signature=none',
  'x-amz-date': '20250101T000000Z',
};

export function callsTo(dynaliteUrl: string): DynamoCall {
  const agent = new Agent({ keepAlive: true });
  return async (operation, input) => {
    const headers = { ...HEADERS, 'x-amz-target': `DynamoDB_20120810.${operation}` };
    const sent = request(dynaliteUrl, { method: 'POST', agent, headers }).end(JSON.stringify(input));
    const [answer] = await once(sent, 'response');
    const [{ statusCode }, body] = [answer, await json(answer)];
    if (statusCode === 200) return body;
    throw Object.assign(new Error(`${operation} was refused: ${JSON.stringify(body)}`), { statusCode, body });
  };
}
