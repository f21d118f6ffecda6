import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';
import { closeServer, listenOnLoopback } from '../../infra/local/http/loopback.ts';

/** Puts a server on a free port until the calling test ends, and gives its address. */
export function listenForTest(server) {
  onTestFinished(() => closeServer(server, 100));
  return listenOnLoopback(server, 0);
}

export const serverThat = (answers) => listenForTest(createServer(answers));
