import { randomUUID } from 'node:crypto';
import { isOrigin } from '../api/addresses.ts';
import { sha256Hex } from '../domain/ledger/hash.ts';
import { createApiHandler } from '../functions/api/handler.ts';
import type { LogLine } from '../functions/runtime.ts';
import { localIdentity } from '../infra/local/sign-in/tokens.ts';
import { MovableClock, type Time } from './clock.ts';
import { controlsOf } from './controls.ts';
import { startMemoryHouse } from './memory-house.ts';
import type { TestHouse } from './test-house.ts';

export interface HouseOptions {
  /** The same commands in the same order then give the same draws. By default, a random one. */
  seed?: string | undefined;
  /** The clock stands still at this time until it is moved. By default, it runs with the system's. */
  now?: Time | undefined;
  /** The origins whose pages may call the house from a browser, such as `http://localhost:5173`. */
  allowedOrigins?: readonly string[] | undefined;
}

/** An empty house with the default rules, in memory, on a free port of 127.0.0.1. */
export async function startHouse(options: HouseOptions = {}): Promise<TestHouse> {
  const { seed = randomUUID(), now, allowedOrigins = [], ...others } = options;
  const [unknown] = Object.keys(others);
  if (unknown) throw new TypeError(`startHouse has no option "${unknown}".`);
  const wrong = allowedOrigins.find((origin) => !isOrigin(origin));
  if (wrong !== undefined) throw new TypeError(`allowedOrigins takes exact origins, with no path, not "${wrong}".`);
  const clock = new MovableClock();
  if (now !== undefined) clock.set(now);

  const secret = async () => JSON.stringify({ current: sha256Hex(`secret ${seed}`) });
  const identity = await localIdentity(randomUUID());
  const house = await startMemoryHouse({ seed, clock, secret, log: showFaults });
  const url = await house.listen({ handler: createApiHandler(house.connect().settings), identity, allowedOrigins });
  return controlsOf(house, url, identity);
}

/** The answer to a fault only says to look in the log. */
function showFaults(line: LogLine): void {
  if (line.level === 'error') console.error(JSON.stringify(line));
}
