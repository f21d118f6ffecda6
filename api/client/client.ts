/** The typed client: one method for each route of the table. It runs in Node and in browsers. */

import { v7 as uuidV7 } from 'uuid';
import type { Receipt } from '../../domain/core/commit.ts';
import type { HouseDefinition } from '../../domain/house.ts';
import { unlessThrown } from '../../domain/unless-thrown.ts';
import type { Page } from '../answers/shapes.ts';
import { ACCEPTED_SEED_HEADER, KEY_HEADER, LAST_RECEIPT_HEADER, SIGNED_RECEIPT_HEADER } from '../headers.ts';
import { quotedKey } from '../quoted-key.ts';
import { type Answer, API_PREFIX, isPublic, type Route, type RouteName, routeList, routes } from '../routes.ts';
import { ApiError, errorOfCall, NoAnswerError } from './errors.ts';
import type { CallOptions, Client } from './methods.ts';
import { MAX_RENEWALS, randomSeed, SeedRenewal, type SeedRenewalMode } from './seed-renewal.ts';
import { sleep } from './sleep.ts';

export interface ClientOptions {
  /** The origin, without `/v1`. */
  url: string;
  /** An access token, or a function that gives a fresh one before each try. */
  token?: string | (() => string | Promise<string>);
  /** How often a request is sent before giving up. Default 6, over about 5 seconds of waiting. */
  attempts?: number;
  /** For each try. Default 30 seconds, the most that API Gateway waits. */
  timeoutMs?: number;
  fetch?: typeof fetch;
  /** Hears the signed receipt of each command, in base64 as `verify` takes it. It must not throw. */
  onSignedReceipt?: (signedReceipt: string) => void;
  /**
   * Whether `spin` first chooses a new client seed, once someone else has rotated the server seed. By default it
   * does, unless the client seed is a fixed one that was given to this client's `rotateSeed`.
   */
  seedRenewal?: SeedRenewalMode;
}

/** A key for `CallOptions`. The server knows a UUIDv7 to be new without looking it up. */
export function newKey(): string {
  return uuidV7();
}

const signedReceipts = new WeakMap<object, string>();

/** The signed receipt that came with a command's answer, in base64. Null if the house could not sign. */
export function signedReceiptOf(answer: { receipt: Receipt }): string | null {
  return signedReceipts.get(answer) ?? null;
}

const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 5000;
const MAX_REMEMBERED_RECEIPTS = 1000;

/** With `createClient<typeof house>`, it knows the choice and the outcome of each of that house's games. */
export function createClient<House extends HouseDefinition = never>(options: ClientOptions): Client<House> {
  const { attempts = 6, timeoutMs = 30_000 } = options;
  const origin = options.url.replace(/\/+$/, '');
  const lastReceipts = new Map<unknown, Receipt>();
  const client = Object.fromEntries(routeList.map(([name]) => [name, call.bind(null, name)])) as unknown as Client;
  const seeds = new SeedRenewal({ ...client }, options.seedRenewal ?? 'unless-fixed');

  async function call(name: RouteName, input: Record<string, unknown> = {}, { key, signal }: CallOptions = {}) {
    const route: Route = routes[name];
    const { path, body } = encodeInput(route, input);
    const headers = new Headers(body ? { 'content-type': 'application/json' } : {});
    if (route.command) {
      key ??= newKey();
      headers.set(KEY_HEADER, quotedKey(key));
      const last = lastReceipts.get(input.id);
      if (last) headers.set(LAST_RECEIPT_HEADER, last.hash);
    }

    // From the moment that a command is sent until an answer says what became of it.
    let isInDoubt = false;

    async function prepareSeed(refused: string | null): Promise<void> {
      const accepted = await seeds.beforeSpin(String(input.id), refused, { signal }).catch((error: unknown) => {
        // The caller may be retrying a spin that landed, and must carry on with the spin's key, never the rotation's.
        isInDoubt ||= Object(error).outcomeUnknown === true;
        throw error;
      });
      if (accepted) headers.set(ACCEPTED_SEED_HEADER, accepted);
      else headers.delete(ACCEPTED_SEED_HEADER);
    }

    try {
      if (name === 'spin') await prepareSeed(null);
      for (let attempt = 1, renewals = 0; ; ) {
        if (options.token && !isPublic(route)) {
          const token = typeof options.token === 'string' ? options.token : await options.token();
          headers.set('authorization', `Bearer ${token}`);
        }
        signal?.throwIfAborted();
        isInDoubt = route.command === true;
        const outcome = await send(route, path, { method: route.method, headers, body }, signal, key);
        if (!(outcome instanceof Error)) {
          if (typeof outcome === 'string') return outcome;
          if (route.command && input.id) remember(input.id, outcome.receipt);
          seeds.hear(name, input, outcome);
          return outcome;
        }
        // A refused retry does not prove that the first attempt failed.
        if (attempt === 1 && !outcome.outcomeUnknown) isInDoubt = false;
        if (outcome instanceof ApiError && outcome.code === 'steerable_seed' && renewals++ < MAX_RENEWALS) {
          await prepareSeed(headers.get(ACCEPTED_SEED_HEADER));
          continue;
        }
        if (!outcome.outcomeUnknown || attempt >= attempts) throw outcome;
        if (outcome instanceof ApiError && outcome.stranded) throw outcome;
        const backOffMs = FIRST_RETRY_MS * 2 ** (attempt - 1) * (0.5 + Math.random() / 2);
        const askedMs = outcome instanceof ApiError ? outcome.retryAfterMs : 0;
        await sleep(Math.min(Math.max(backOffMs, askedMs), LONGEST_RETRY_MS), signal);
        attempt++;
      }
    } catch (error) {
      throw errorOfCall(error, isInDoubt ? key : undefined);
    }
  }

  async function send(
    route: Route,
    path: string,
    request: RequestInit,
    signal: AbortSignal | undefined,
    key: string | undefined,
  ) {
    const timeout = AbortSignal.timeout(timeoutMs);
    let response: Response;
    let text: string;
    try {
      const stop = signal ? AbortSignal.any([signal, timeout]) : timeout;
      response = await (options.fetch ?? fetch)(origin + API_PREFIX + path, { ...request, signal: stop });
      text = await response.text();
    } catch (cause) {
      signal?.throwIfAborted();
      return new NoAnswerError(origin, key, cause);
    }
    if (response.ok && route.isText && response.headers.get('content-type')?.startsWith('text/plain')) return text;
    const parsed = unlessThrown(SyntaxError, () => JSON.parse(text));
    const json = typeof parsed === 'object' ? parsed : null;
    if (!response.ok || !json) return new ApiError(response, json, key);
    const signedReceipt = response.headers.get(SIGNED_RECEIPT_HEADER);
    if (signedReceipt) {
      signedReceipts.set(json, signedReceipt);
      options.onSignedReceipt?.(signedReceipt);
    }
    return json as { receipt: Receipt };
  }

  /** A replay carries an old receipt, so only a higher version takes the place of the one kept. */
  function remember(id: unknown, receipt: Receipt): void {
    if (lastReceipts.size >= MAX_REMEMBERED_RECEIPTS) lastReceipts.clear();
    if (receipt.version > (lastReceipts.get(id)?.version ?? 0)) lastReceipts.set(id, receipt);
  }

  return client as Client<House>;
}

function encodeInput(route: Route, input: Record<string, unknown>): { path: string; body: string | null } {
  const fields = { ...input };
  const path = route.path.replace(/\{(\w+)\}/g, (_, name: string) => {
    delete fields[name];
    return encodeURIComponent(String(input[name]));
  });
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  if (given.length === 0) return { path, body: null };
  if (route.method !== 'GET') return { path, body: JSON.stringify(fields) };
  return { path: `${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`, body: null };
}

/** Follows a list to its end: `everyItem((cursor) => client.listPlayers({ cursor }))`. */
export async function* everyItem<Item>(read: (cursor?: string) => Promise<Page<Item>>): AsyncGenerator<Item> {
  let cursor: string | undefined;
  do {
    const page = await read(cursor);
    yield* page.items;
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
}

/**
 * Rotates with a random client seed. Draws are beyond the house's choice only under a client seed that it
 * had not seen when it committed to the server seed. Call this right after adding a player.
 */
export function chooseOwnSeed(client: Client, id: string): Promise<Answer<'rotateSeed'>> {
  return client.rotateSeed({ id, clientSeed: randomSeed() });
}
