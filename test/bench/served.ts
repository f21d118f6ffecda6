/** The real `serve` command, for the parts that play against it. */
import { pathToFileURL } from 'node:url';
import { createClient } from '../../api/client/client.ts';
import { LOCAL_TOKENS_PATH } from '../../api/sign-in/settings.ts';
import { scratchFile, startNode } from './children.ts';
import { newAccount } from './histories.ts';

/** The first match in a process's output. The stream then flows on without a listener, so the process never waits on it. */
function outputOf(child, stream: 'stdout' | 'stderr', pattern: RegExp): Promise<RegExpExecArray> {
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
export function startServe(folder: string, { flags = [], stderr = 'inherit' } = {}) {
  const probe = ['--expose-gc', '--import', pathToFileURL(scratchFile('memory-probe.mjs')).href];
  const args = ['serve', '--port', '0', '--data', folder, '--no-samples'];
  return startNode('dist/cli.js', args, { flags: [...flags, ...probe], stdout: 'pipe', stderr });
}

export async function originOf(server): Promise<string> {
  return (await outputOf(server, 'stdout', /(http:\/\/(?:127\.0\.0\.1|localhost):\d+)\D/))[1];
}

/** Resolves once a start has caught up with the last run, to the number of commits that it journaled, as printed. */
export async function catchingUpOf(server): Promise<string> {
  const ending = /(Could not catch up.*\n)|Caught up: \d+ repaired, ([\d,]+) commits? added to the journal/;
  const [, failure, journaled] = await outputOf(server, 'stderr', ending);
  if (failure) throw new Error(failure);
  return journaled;
}

/** Without retries, so that no error is hidden. */
export async function signIn(url: string, subject: string, roles = []) {
  const answer = await fetch(url + LOCAL_TOKENS_PATH, { method: 'POST', body: JSON.stringify({ subject, roles }) });
  return createClient({ url, token: (await answer.json()).accessToken, attempts: 1 });
}

/** A new player with money in the machine. */
async function seatPlayer(url: string, number: number) {
  const { subject, name } = newAccount(`Player ${number}`);
  const client = await signIn(url, subject);
  await client.enrol({ name });
  await client.addMoney({ id: 'me', amountCents: 10_000 });
  return client;
}

export function seatPlayers(url: string, count: number) {
  return Promise.all(Array.from({ length: count }, (_, number) => seatPlayer(url, number)));
}
