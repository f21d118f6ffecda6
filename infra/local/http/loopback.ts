import { once } from 'node:events';
import type { IncomingMessage, Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { StartError } from '../start-error.ts';

/** Listens on 127.0.0.1 and nowhere else, and gives the origin. Port 0 takes any free one. */
export async function listenOnLoopback(server: Server, port: number): Promise<string> {
  return `http://127.0.0.1:${await listen(server, port, '127.0.0.1')}`;
}

/** Gives the port that it got. */
export async function listen(server: Server, port: number, address: string): Promise<number> {
  try {
    await once(server.listen(port, address), 'listening');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const why = code === 'EADDRINUSE' ? 'is in use' : `cannot be used (${message})`;
    throw new StartError(`Port ${port} ${why}. Choose another with --port.`, { cause: error });
  }
  return (server.address() as AddressInfo).port;
}

/** Lets requests under way finish, for `graceMs` at most. */
export async function closeServer(server: Server, graceMs: number): Promise<void> {
  const closed = new Promise((resolve) => server.close(resolve));
  const sweep = setInterval(() => server.closeIdleConnections(), 20);
  const deadline = setTimeout(() => server.closeAllConnections(), graceMs);
  await closed;
  clearInterval(sweep);
  clearTimeout(deadline);
}

/**
 * The body, or just over `maxBytes` of it if it is longer; the rest is thrown away as it comes, so no
 * upload can fill the memory. Null if the client hangs up first.
 */
export function readBody(request: IncomingMessage, maxBytes: number): Promise<Buffer | null> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let length = 0;
    request.on('data', (chunk: Buffer) => {
      if (length > maxBytes) return;
      chunks.push(chunk);
      length += chunk.length;
      if (length > maxBytes) resolve(Buffer.concat(chunks));
    });
    request.on('end', () => resolve(Buffer.concat(chunks)));
    request.on('error', () => resolve(null));
    request.on('close', () => resolve(null));
  });
}
