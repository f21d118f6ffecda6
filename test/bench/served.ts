/** The real `serve` command, for the parts that play against it. */
import { pathToFileURL } from 'node:url';
import { createClient } from '../../api/client/client.ts';
import { LOCAL_TOKENS_PATH } from '../../api/sign-in/settings.ts';
import { scratchFile, startNode } from './children.ts';
import { newAccount } from './histories.ts';

/** The first match in a process's output. The stream then flows on without a listener, so the process never waits on it. */
export function outputOf(child, stream: 'stdout' | 'stderr', pattern: RegExp): Promise<RegExpExecArray> {
  return new Promise((resolve, reject) => {
    let output = '';
    child.once('exit', (code) => reject(new Error(`serve ended with ${code}: ${output}`)));
    child[stream].on('data', function look(chunk) {
      output += chunk;
      const found = pattern.exec(output);
      if (!found) return;
      child[stream].off('data', look);
      resolve(found);
    });
  });
}

/** It answers any message with its memory and CPU time. */
export function startServe(folder: string, { cli = 'dist/cli.js', flags = [], stderr = 'inherit' } = {}) {
  const probe = ['--expose-gc', '--import', pathToFileURL(scratchFile('memory-probe.mjs')).href];
  const args = ['serve', '--port', '0', '--data', folder];
  return startNode(cli, args, { flags: [...flags, ...probe], stdout: 'pipe', stderr });
}

export async function originOf(server): Promise<string> {
  return (await outputOf(server, 'stdout', /(http:\/\/(?:127\.0\.0\.1|localhost):\d+)\D/))[1];
}

/** Without retries, so that no error is hidden. */
export async function signIn(url: string, subject: string, roles = []) {
  const answer = await fetch(url + LOCAL_TOKENS_PATH, { method: 'POST', body: JSON.stringify({ subject, roles }) });
  return createClient({ url, token: (await answer.json()).accessToken, attempts: 1 });
}

export function seatPlayers(url: string, count: number) {
  async function seat(_, number: number) {
    const { subject, name } = newAccount(`Player ${number}`);
    const client = await signIn(url, subject);
    await client.enrol({ name });
    await client.addMoney({ id: 'me', amountCents: 10_000 });
    return client;
  }
  return Promise.all(Array.from({ length: count }, seat));
}
