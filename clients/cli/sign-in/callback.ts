/** The address on this machine to which the browser comes back after signing in. */
import { once } from 'node:events';
import { createServer, type Server, type ServerResponse } from 'node:http';
import { CLI_CALLBACK_URL } from '../../../api/sign-in/settings.ts';
import { SignInError } from '../failure.ts';

const CALLBACK = new URL(CLI_CALLBACK_URL);

/** A first sign-in includes choosing a password, which can take a while. */
const WAIT_MINUTES = 10;

interface Visit {
  state: string;
  /** Sends the user to the sign-in page, once there is something to come back to. */
  begin(): void;
  /** Takes the address that the browser came back to. The browser is then shown whether it worked. */
  finish(url: URL): Promise<void>;
}

export async function receiveCallback({ state, begin, finish }: Visit): Promise<void> {
  const server = createServer();
  await once(server.listen(Number(CALLBACK.port), '127.0.0.1'), 'listening').catch(({ code }) => {
    throw new SignInError(
      `Signing in needs port ${CALLBACK.port}, which cannot be used (${code}). Is another reel-ledger login waiting?`,
    );
  });
  try {
    const arrival = browserWith(state, server);
    begin();
    const { url, response } = await arrival;
    await finish(url).catch(async (error: unknown) => {
      await sendPage(response, 400, 'Signing in did not work. The terminal says why.');
      throw error;
    });
    await sendPage(response, 200, 'You are signed in to Reel Ledger. Close this tab and go back to the terminal.');
  } finally {
    server.close();
    server.closeAllConnections();
  }
}

/** Any page can call this port, so a request without our `state` is turned away and the wait goes on. */
function browserWith(state: string, server: Server): Promise<{ url: URL; response: ServerResponse }> {
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(new SignInError(`Nobody signed in within ${WAIT_MINUTES} minutes.`));
    setTimeout(giveUp, WAIT_MINUTES * 60_000).unref();
    server.on('request', (request, response) => {
      const url = URL.parse(CALLBACK.origin + request.url);
      if (url?.pathname === CALLBACK.pathname && url.searchParams.get('state') === state) resolve({ url, response });
      else void sendPage(response, 400, 'This is not the sign-in that the terminal is waiting for.');
    });
  });
}

/** Resolves when the page is sent, or the tab is gone. */
async function sendPage(response: ServerResponse, status: number, sentence: string): Promise<void> {
  if (response.destroyed) return;
  response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8', 'cache-control': 'no-store' });
  await new Promise((resolve) => response.once('close', resolve).end(sentence));
}
