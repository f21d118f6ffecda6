/** Spins as the typed client sends them, but by `node:http`, which leaves more of the machine to the server than `fetch`. */
import { type Agent, request } from 'node:http';
import { v7 as uuidV7 } from 'uuid';
import { KEY_HEADER, LAST_RECEIPT_HEADER } from '../../api/headers.ts';
import { API_PREFIX, routes } from '../../api/routes.ts';

const PATH = API_PREFIX + routes.spin.path.replace('{id}', 'me');
const BODY = JSON.stringify({ game: 'bandit' });

/** Gives a function that makes the player's next spin. It rejects unless the answer has the very next receipt. */
export function spinner(url: string, { token, receipt }) {
  const { hostname, port } = new URL(url);
  const send = (agent: Agent) =>
    new Promise<[number, string]>((resolve, reject) => {
      const headers = {
        authorization: `Bearer ${token}`,
        'content-type': 'application/json',
        [KEY_HEADER]: uuidV7(),
        [LAST_RECEIPT_HEADER]: receipt.hash,
      };
      const sent = request({ hostname, port, path: PATH, method: routes.spin.method, agent, headers }, (answer) => {
        let body = '';
        answer.setEncoding('utf8').on('data', (text) => {
          body += text;
        });
        answer.on('error', reject).on('end', () => resolve([answer.statusCode, body]));
      });
      sent.on('error', reject).end(BODY);
    });

  return async (agent: Agent): Promise<void> => {
    const [status, body] = await send(agent);
    const next = status === 200 && JSON.parse(body).receipt;
    if (next?.version !== receipt.version + 1) throw new Error(`A spin was answered ${status}: ${body}`);
    receipt = next;
  };
}
